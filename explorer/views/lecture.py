"""The Lecture page: the board alone, and on request the lessons' dialog."""

import streamlit as st

from explorer.boards.lecture import BOARD
from explorer.boards.lecture.state import Lecture
from explorer.lessons.library import TOUR, is_held, shelve
from explorer.views.authoring import save_lesson, your_lesson
from explorer.views.desk import Desk, is_bare, visitor
from explorer.views.dialogs import dialog
from explorer.views.draft import draft
from explorer.views.inputs import pressed


def show() -> None:
    desk = Desk(BOARD)
    if not (is_held(desk.state.lesson) or is_bare()):
        _restore(desk)
    desk.show()
    if desk.state.overlay == "lessons":
        with dialog("Lessons", lambda: desk.set(overlay="")):
            _lessons(desk)


def _restore(desk: Desk[Lecture]) -> None:
    """After a restart, a lesson that was presented from this browser carries on where it was."""
    if draft().ready and draft().lesson.scenes:
        shelve(draft().lesson, visitor())
        if is_held(desk.state.lesson):
            desk.set()


def _lessons(desk: Desk[Lecture]) -> None:
    shown = desk.state.lesson
    with st.container():
        if is_held(shown):
            save_lesson(desk, "This lecture", lambda: shown)
    key = your_lesson(desk)
    if shown != TOUR and pressed("Go to the built-in lecture"):
        key = TOUR
    if key:
        # The lesson that a link was waiting for opens where the link points.
        place = {} if key == shown else {"scene": 1, "reveal": 0, "picture": ""}
        desk.set(lesson=key, overlay="", **place)
        st.rerun()
