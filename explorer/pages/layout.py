"""The shape that every page shares: a board, and a narrow column of controls beside it."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from explorer.boards import board_named
from explorer.boards.core.board import AnyState
from explorer.pages.authoring import add_to_lesson
from explorer.pages.board_proxy import BoardProxy, is_bare

Part = Callable[[BoardProxy[AnyState]], None]
Parts = Mapping[str, Callable[..., None]]
"""By the names of their boards."""


def board_page(
    board: BoardProxy[AnyState], controls: Part[AnyState], above: Callable[[], object] | None = None
) -> None:
    if is_bare():
        board.show()
        return
    picture, side = st.columns([3, 1], gap="medium")
    with picture:
        board.show()
    with side, st.container(key="controls"):
        if above:
            above()
        controls(board)
        add_to_lesson(board)


def page_of_boards(page: str, controls: Parts, **below: Part[Any]) -> None:
    """A page with several boards, one at a time. Some have a part `below` the picture."""
    titles = {name: board_named(name).title for name in controls}
    key, names = f"{page}-view", tuple(titles)
    linked = st.query_params.get("board")
    st.session_state.setdefault(key, linked if linked in titles else names[0])

    def chooser() -> None:
        st.segmented_control(
            "View",
            titles,
            format_func=titles.__getitem__,
            key=key,
            required=True,
            label_visibility="collapsed",
            persist_state="session",
        )

    board = BoardProxy(board_named(st.session_state[key]), names)
    board_page(board, controls[board.name], chooser)
    if board.name in below and not is_bare():
        below[board.name](board)
