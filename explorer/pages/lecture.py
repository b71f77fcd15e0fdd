"""The Lecture page: the board alone, and on request the lessons' dialog."""

import streamlit as st

from explorer.lecture.board import BOARD
from explorer.lecture.board.state import Lecture
from explorer.lecture.library import TOUR, is_held, shelve
from explorer.pages.authoring import save_lesson, your_lesson
from explorer.pages.board_proxy import BoardProxy, is_bare, visitor
from explorer.pages.dialogs import dialog
from explorer.pages.draft import draft
from explorer.pages.inputs import pressed


def show() -> None:
    board = BoardProxy(BOARD)
    if not (is_held(board.state.lesson) or is_bare()):
        _restore(board)
    board.show()
    if board.state.overlay == "lessons":
        with dialog("Lessons", lambda: board.set(overlay="")):
            _lessons(board)


def _restore(board: BoardProxy[Lecture]) -> None:
    """After a restart, a lesson that was presented from this browser carries on where it was."""
    if draft().ready and draft().lesson.scenes:
        shelve(draft().lesson, visitor())
        if is_held(board.state.lesson):
            board.set()


def _lessons(board: BoardProxy[Lecture]) -> None:
    shown = board.state.lesson
    with st.container():
        if is_held(shown):
            save_lesson(board, "This lecture", lambda: shown)
    key = your_lesson(board)
    if shown != TOUR and pressed("Go to the built-in lecture"):
        key = TOUR
    if key:
        # The lesson that a link was waiting for opens where the link points.
        place = {} if key == shown else {"scene": 1, "reveal": 0, "picture": ""}
        board.set(lesson=key, overlay="", **place)
        st.rerun()
