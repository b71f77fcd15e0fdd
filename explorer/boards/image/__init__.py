"""A picture, made noisy and restored by total variation."""

from explorer.boards.core.board import Board
from explorer.boards.image.draw import draw
from explorer.boards.image.state import ImageState
from explorer.boards.image.update import update

BOARD = Board("image", "Image", ImageState, update, draw)
