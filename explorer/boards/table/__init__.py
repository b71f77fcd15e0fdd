"""A table that should rise along both of its axes, and four ways to make it so."""

from explorer.boards.board import Board
from explorer.boards.table.draw import draw
from explorer.boards.table.state import Grid
from explorer.boards.table.takeaway import FILES
from explorer.boards.table.update import update

BOARD = Board("table", "Table", Grid, update, draw, FILES)
