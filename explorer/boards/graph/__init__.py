"""A graph to draw, whose edges fuse or order the values at its nodes."""

from explorer.boards.board import Board
from explorer.boards.graph.draw import draw
from explorer.boards.graph.state import Drawing
from explorer.boards.graph.takeaway import FILES
from explorer.boards.graph.update import update

BOARD = Board("graph", "Graph", Drawing, update, draw, FILES)
