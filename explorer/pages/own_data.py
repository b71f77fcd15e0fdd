"""What the dialogs for users' own data share."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from explorer import work
from explorer.pages.board_proxy import BoardProxy
from explorer.pages.dialogs import close_dialog
from explorer.pages.inputs import pressed
from explorer.pages.waiting import queued
from explorer.pages.widgets import plain
from explorer.work import Value
from solver import RefusalError

SECONDS_A_CELL = 1e-7

Reading = tuple[Callable[[], dict[str, Any]], list[str]]
"""What stores the data and gives the fields that open them, and notes on what was read."""


class _StillWorkingError(Exception):
    """A dialog shows a job's progress in place of its later steps."""


def computed(activity: str, subject: object, compute: Callable[[], Value], cells: int = 0) -> Value:
    """A step of reading inside `offer`. A slow one is queued, and is done once for each subject."""

    def announced() -> list[Value]:
        work.expect(activity, SECONDS_A_CELL * cells)
        return [compute()]

    if found := queued(activity.replace(" ", "-"), subject, announced):
        return found[0]
    raise _StillWorkingError


def offer(board: BoardProxy[Any], read: Callable[[], Reading]) -> None:
    """Say what was read or why it could not be, and hand it to the board on request."""
    try:
        fields, notes = read()
    except _StillWorkingError:
        return
    except RefusalError as error:
        st.error(plain(str(error)))
        return
    st.text(" ".join(notes))
    if pressed("Fit these data", type="primary"):
        board.set(**fields())
        close_dialog()
        st.rerun()
