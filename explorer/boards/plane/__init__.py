"""Base vectors in the plane, their mirrors, and the descent to the minimum-norm point."""

from explorer.boards.core.board import Board
from explorer.boards.plane.draw import draw
from explorer.boards.plane.state import Plane
from explorer.boards.plane.update import update

BOARD = Board("plane", "Plane", Plane, update, draw)
