"""The fused lasso's descent on bars: a reflection swaps neighbours, and an average evens them."""

from explorer.boards.core.board import Board
from explorer.boards.robin_hood.draw import draw
from explorer.boards.robin_hood.state import RobinHood, update

BOARD = Board("robin_hood", "Robin Hood", RobinHood, update, draw)
