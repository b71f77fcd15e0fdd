"""Mirrors, x − Z, the orbitope and the descent in three dimensions."""

from explorer.boards.core.board import Board
from explorer.boards.space.draw import draw
from explorer.boards.space.state import Space, update

BOARD = Board("space", "3D", Space, update, draw)
