"""A graph to draw, whose edges fuse or order the values at its nodes."""

from explorer.boards.core.board import Board
from explorer.boards.graph.draw import draw
from explorer.boards.graph.state import GraphState
from explorer.boards.graph.update import update

BOARD = Board("graph", "Graph", GraphState, update, draw)
