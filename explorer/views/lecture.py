"""The Lecture page: the board alone, and on request the lessons' dialog."""

from contextlib import suppress

import streamlit as st

from explorer.boards.lecture import BOARD
from explorer.boards.lecture.state import Lecture
from explorer.lessons.library import TOUR, lesson_named
from explorer.views.authoring import save_lesson, your_lesson
from explorer.views.desk import Desk
from solver import RefusalError


def show() -> None:
    desk = Desk(BOARD, "lecture")
    desk.show()
    if desk.state.overlay == "lessons":
        dialog = st.dialog("Lessons", width="medium", on_dismiss=lambda: desk.set(overlay=""))
        dialog(_lessons)(desk)


def _lessons(desk: Desk[Lecture]) -> None:
    with suppress(RefusalError):
        save_lesson(lesson_named(desk.state.lesson), "This lecture")
    key = your_lesson()
    if desk.state.lesson != TOUR and st.button("Go to the built-in lecture"):
        key = TOUR
    if key:
        desk.set(lesson=key, scene=1, reveal=0, picture="", overlay="")
        st.rerun()
