"""The group of a penalty on n values: its name, its order, its angles and its Coxeter diagram."""

from explorer.boards.core.board import Board
from explorer.boards.coxeter.draw import draw
from explorer.boards.coxeter.state import Coxeter, update

BOARD = Board("coxeter", "Coxeter", Coxeter, update, draw)
