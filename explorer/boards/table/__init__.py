"""A table that should rise along both of its axes, and four ways to make it so."""

from explorer.boards.core.board import Board
from explorer.boards.table.draw import draw
from explorer.boards.table.state import TableState
from explorer.boards.table.update import update

BOARD = Board("table", "Table", TableState, update, draw)
