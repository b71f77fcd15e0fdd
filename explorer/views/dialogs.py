"""Dialogs that stay open when a board's commit reruns the page, as Streamlit's own would not."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from explorer.views.inputs import note, notes


def dialog_button(label: str, title: str, body: Callable[[], None], **look: Any) -> None:
    st.button(label, on_click=note(dialog=title), **look)
    if notes().get("dialog") == title:
        st.dialog(title, width="large", on_dismiss=note(dialog=None))(body)()


def close_dialog() -> None:
    """From the next rerun of the page."""
    notes()["dialog"] = None
