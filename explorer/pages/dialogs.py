"""Dialogs that stay put while the page reruns.

Streamlit's own is taken down at each rerun, as after a board's commit, and loses what was being
typed. Ours is a container, which page.css lays over the page and widgets.js makes modal.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from explorer.pages.inputs import note, notes


def make_room_for_dialog() -> None:
    """Ahead of the page, so that nothing on it can move the dialog."""
    notes()["dialog-place"] = st.container(key="dialog-place")


@contextmanager
def dialog(title: str, on_close: Callable[[], None]) -> Iterator[None]:
    with notes()["dialog-place"], st.container(key="backdrop"), st.container(key="dialog"):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.subheader(title, anchor=False)
            st.button("Close", "close-dialog", on_click=on_close)
        yield


def dialog_button(label: str, title: str, body: Callable[[], None], **look: Any) -> None:
    st.button(label, on_click=note(dialog=title), **look)
    if notes().get("dialog") == title:
        with dialog(title, note(dialog=None)):
            body()


def close_dialog() -> None:
    """From the next rerun of the page."""
    notes()["dialog"] = None
