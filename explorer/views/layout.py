"""The shape that every page shares: a board, and a narrow column of controls beside it."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from explorer.boards.board import AnyState, Board
from explorer.views.authoring import add_to_lesson
from explorer.views.desk import Desk, is_bare

Part = Callable[[Desk[AnyState]], None]


def board_page(
    desk: Desk[AnyState], controls: Part[AnyState], above: Callable[[], object] | None = None
) -> None:
    if is_bare():
        desk.show()
        return
    picture, side = st.columns([3, 1], gap="medium")
    with picture:
        desk.show()
    with side, st.container(key="controls"):
        if above:
            above()
        controls(desk)
        add_to_lesson(desk)


def page_of_boards(
    page: str, views: list[tuple[Board[Any], Part[Any]]], below: Mapping[str, Part[Any]] = {}
) -> None:
    """A page with several boards, one at a time."""
    titles = {board.name: board.title for board, _ in views}
    key, names = f"{page}-view", tuple(titles)
    linked = st.query_params.get("board")
    st.session_state.setdefault(key, linked if linked in titles else names[0])
    board, controls = views[names.index(st.session_state[key])]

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

    desk = Desk(board, names)
    board_page(desk, controls, chooser)
    if board.name in below and not is_bare():
        below[board.name](desk)
