"""The section that offers a board's results as files."""

from collections.abc import Callable

import streamlit as st

from explorer.boards.results import Files
from explorer.views.files import downloads
from solver import RefusalError


def take_away(files: Callable[[], Files]) -> None:
    """`files` raises RefusalError if there is no fit."""
    with st.expander("Take away", key="take", on_change="rerun") as section:
        if section.open:
            try:
                downloads(files())
            except RefusalError as error:
                st.text(str(error))
