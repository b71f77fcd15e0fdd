"""A lesson's scenes, one at a time, each around another board."""

from explorer.boards.core.board import Board
from explorer.lecture.board.draw import draw
from explorer.lecture.board.state import Lecture
from explorer.lecture.board.update import update

BOARD = Board("lecture", "Lecture", Lecture, update, draw)
