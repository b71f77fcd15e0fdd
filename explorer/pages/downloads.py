"""Taking a fit away, the same on every page."""

from typing import Any

import streamlit as st

from explorer.exports.downloads import downloads_of
from explorer.pages.board_proxy import BoardProxy


def downloads(board: BoardProxy[Any]) -> None:
    """A button for each of the board's files, which it makes from the picture's own state."""

    def save(label: str) -> None:
        board.after_edits(lambda _: board.download(file=label))

    with st.container(horizontal=True):
        for label in downloads_of(board.name):
            st.button(label, f"download-{label}", on_click=save, args=(label,))


def take_away(board: BoardProxy[Any]) -> None:
    with st.expander("Take away"):
        downloads(board)
