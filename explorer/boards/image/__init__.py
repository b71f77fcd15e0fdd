"""A picture, made noisy and restored by total variation."""

from explorer.boards.board import Board
from explorer.boards.image.draw import draw
from explorer.boards.image.state import Photo
from explorer.boards.image.takeaway import FILES
from explorer.boards.image.update import update

BOARD = Board("image", "Image", Photo, update, draw, FILES)
