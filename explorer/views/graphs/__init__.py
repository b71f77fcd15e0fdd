"""The Graphs page: any graph, an image, and a table in two predictors."""

from typing import Any

from explorer.boards import board_named
from explorer.boards.board import Board
from explorer.views.graphs.graph import graph_controls
from explorer.views.graphs.image import image_controls
from explorer.views.graphs.table import show_surface, table_controls
from explorer.views.layout import Part, page_of_boards


def show() -> None:
    views: list[tuple[Board[Any], Part[Any]]] = [
        (board_named("graph"), graph_controls),
        (board_named("image"), image_controls),
        (board_named("table"), table_controls),
    ]
    page_of_boards("graphs", views, {"table": show_surface})
