"""Which families can be refined from least squares under which penalties, with the evidence."""

from explorer.boards.core.board import Board
from explorer.boards.verdicts.draw import draw
from explorer.boards.verdicts.state import Verdicts, update

BOARD = Board("verdicts", "Verdicts", Verdicts, update, draw)
