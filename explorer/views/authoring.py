"""Building, opening and saving lessons, from any page."""

import secrets
from typing import Any

import msgspec
import streamlit as st

from explorer.boards.lecture.handout import handout
from explorer.lessons import library
from explorer.lessons.drafting import in_order, with_scene
from explorer.lessons.files import write_lesson
from explorer.lessons.lesson import MAX_TEXT, Lesson
from explorer.views.desk import Desk
from explorer.views.dialogs import close_dialog, dialog_button
from explorer.views.files import downloads
from explorer.views.widgets import plain
from solver import RefusalError


def add_to_lesson(desk: Desk[Any]) -> None:
    title, icon = "Add this picture to your lesson", ":material/playlist_add:"
    dialog_button("Add to a lesson", title, lambda: _adding(desk), type="tertiary", icon=icon)


def _adding(desk: Desk[Any]) -> None:
    def add() -> None:
        board, typed = desk.board, st.session_state
        title = typed["scene-title"] or board.title
        try:
            _save(with_scene(_draft(), board.name, desk.state, title, typed["scene-text"]))
            typed.update({"scene-title": "", "scene-text": ""})
        except RefusalError as error:
            typed["scene-error"] = str(error)

    with st.form("scene", border=False):
        st.text_input("Title", max_chars=80, key="scene-title", placeholder=desk.board.title)
        hint = "Leave it empty to show the picture’s own sentence"
        st.text_area("Caption", max_chars=MAX_TEXT, key="scene-text", placeholder=hint, height=80)
        st.form_submit_button("Add scene", on_click=add, type="primary")
    if error := st.session_state.pop("scene-error", ""):
        st.error(plain(error))
    if key := your_lesson():
        close_dialog()
        st.switch_page(st.session_state["pages"]["lecture"], query_params={"lesson": key})


def your_lesson() -> str | None:
    """Show the lesson being built. Returns its key once the user asks to present it."""
    with st.expander("Open a lesson file", expanded=not _draft().scenes):
        _open_file()
    lesson = _draft()
    if not lesson.scenes:
        return None
    title = st.text_input("Your lesson", lesson.title, max_chars=80)
    _save(lesson := msgspec.structs.replace(lesson, title=title))
    with st.container(horizontal=True):
        presenting = st.button("Present your lesson", type="primary")
        save_lesson(lesson, "Save")
    st.caption("The server keeps it for this browser until it restarts. Save the file to keep it.")
    _list_scenes(lesson)
    return library.shelve(lesson) if presenting else None


def _list_scenes(lesson: Lesson) -> None:
    order = list(range(len(lesson.scenes)))
    for index, scene in enumerate(lesson.scenes):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.text(f"{index + 1}. {scene.title}", width="stretch")
            raised = [*order[: max(index - 1, 0)], index, index - 1, *order[index + 1 :]]
            st.button("Up", f"up{index}", on_click=_reorder, args=[raised], disabled=not index)
            others = order[:index] + order[index + 1 :]
            st.button("Remove", f"remove{index}", on_click=_reorder, args=[others])


def save_lesson(lesson: Lesson, verb: str) -> None:
    downloads(
        {
            f"{verb} as TOML": ("lesson.toml", lambda: write_lesson(lesson)),
            f"{verb} as a web page": ("lesson.html", lambda: handout(lesson)),
        }
    )


def _open_file() -> None:
    file = st.file_uploader("A lesson in TOML", ["toml"], key="lesson-file")
    draft = _draft()
    if file and st.button("Replace your lesson with it" if draft.scenes else "Open it"):
        try:
            with st.spinner("Checking each scene…"):
                _save(library.open_file(file.getvalue()))
        except RefusalError as error:
            st.error(plain(str(error)))


def _owner() -> str:
    """The browser's own name, or one for this visit if the browser keeps none."""
    owner: str = st.session_state.get("owner") or st.session_state.setdefault(
        "visitor", secrets.token_urlsafe(16)
    )
    return owner


def _draft() -> Lesson:
    return library.draft_of(_owner())


def _save(lesson: Lesson) -> None:
    library.save_draft(_owner(), lesson)


def _reorder(order: list[int]) -> None:
    draft = _draft()
    # Another tab may have shortened the lesson meanwhile.
    _save(in_order(draft, [index for index in order if index < len(draft.scenes)]))
