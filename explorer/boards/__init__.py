"""One board for each picture that can be dragged or played."""

from importlib import import_module
from typing import Any

from explorer.boards.core.board import Board
from explorer.words import require_choice

# Each names a module here with a BOARD, which is imported when a page first asks for it.
NAMES = ("plane", "signal", "robin_hood", "space", "coxeter", "verdicts", "graph", "image", "table")


def board_named(name: str) -> Board[Any]:
    require_choice("board", name, NAMES)
    board: Board[Any] = import_module(f"{__name__}.{name}").BOARD
    return board
