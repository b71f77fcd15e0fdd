"""A lesson's scenes, one at a time, each around another board."""

from explorer.boards.board import Board
from explorer.boards.lecture.draw import draw
from explorer.boards.lecture.state import Lecture
from explorer.boards.lecture.takeaway import FILES
from explorer.boards.lecture.update import update

BOARD = Board("lecture", "Lecture", Lecture, update, draw, FILES)
