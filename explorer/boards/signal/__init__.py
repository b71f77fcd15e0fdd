"""A signal on a line, fitted with any penalty and family."""

from explorer.boards.core.board import Board
from explorer.boards.signal.draw import draw
from explorer.boards.signal.state import Signal
from explorer.boards.signal.update import settle, update

BOARD = Board("signal", "Signal", Signal, update, draw, settle)
