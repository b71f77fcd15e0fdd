"""A signal on a line, fitted with any penalty and family."""

from explorer.boards.board import Board
from explorer.boards.signal.draw import draw
from explorer.boards.signal.state import Signal
from explorer.boards.signal.takeaway import FILES
from explorer.boards.signal.update import settle, update

BOARD = Board("signal", "Signal", Signal, update, draw, FILES, settle)
