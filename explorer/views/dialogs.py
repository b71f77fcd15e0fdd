"""Dialogs that stay open when a board's commit reruns the page, as Streamlit's own would not."""

from collections.abc import Callable
from typing import Any

import streamlit as st


def dialog_button(label: str, title: str, body: Callable[[], None], **look: Any) -> None:
    # A callback runs even if a commit cuts the rerun short.
    st.button(label, on_click=lambda: st.session_state.update(dialog=title), **look)
    if st.session_state.get("dialog") == title:
        st.dialog(title, width="large", on_dismiss=close_dialog)(body)()


def close_dialog() -> None:
    """From the next rerun of the page."""
    st.session_state.pop("dialog", None)
