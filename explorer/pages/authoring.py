"""Building, opening and saving lessons, from any page."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from explorer.boards.core.board import State
from explorer.boards.core.codec import encode
from explorer.exports.downloads import downloads_of
from explorer.lecture import drafting, library
from explorer.lecture.board import BOARD as LECTURE
from explorer.lecture.board.state import Lecture
from explorer.lecture.lesson import MAX_SCENES, MAX_TEXT, Lesson, Scene
from explorer.pages.board_proxy import BoardProxy, visitor
from explorer.pages.dialogs import close_dialog, dialog_button
from explorer.pages.draft import Draft, draft
from explorer.pages.inputs import note, notes, pressed
from explorer.pages.waiting import queued
from explorer.pages.widgets import plain
from solver import RefusalError


def add_to_lesson(board: BoardProxy[Any]) -> None:
    # Outside the dialog, which may be closed before the board has answered.
    with st.container():
        if "scene" in notes():
            _add(*notes()["scene"])
    title, icon = "Add this picture to your lesson", ":material/playlist_add:"
    dialog_button("Add to a lesson", title, lambda: _adding(board), type="tertiary", icon=icon)


def _adding(board: BoardProxy[Any]) -> None:
    noted = notes()
    with st.form("scene", border=False):
        title = st.text_input("Title", max_chars=80, key="scene-title", placeholder=board.title)
        hint = "Leave it empty to show the picture’s own sentence"
        text = st.text_area(
            "Caption", max_chars=MAX_TEXT, key="scene-text", placeholder=hint, height=80
        )
        st.form_submit_button("Add scene", on_click=note(adding=True), type="primary")
    if noted.pop("adding", False):
        words = title or board.title, text
        board.after_edits(lambda state: noted.update(scene=(board.name, state, *words)))
        st.rerun()
    with st.container():
        if error := noted.get("scene-error"):
            st.error(plain(error))
    if key := your_lesson(board):
        close_dialog()
        st.switch_page(st.session_state["pages"]["lecture"], query_params={"lesson": key})


def _add(board: str, state: State, title: str, text: str) -> None:
    noted, building = notes(), draft()
    try:
        make = partial(drafting.scene_of, board, state, title, text)
        if not (scene := queued("scene", (encode(state), text), make)):
            return
        building.edit(partial(drafting.with_scene, scene=scene))
    except RefusalError as error:
        noted["scene-error"] = str(error)
    else:
        noted["scene-error"] = ""
    del noted["scene"]
    if not noted["scene-error"]:
        st.session_state.update({"scene-title": "", "scene-text": ""})


def your_lesson(board: BoardProxy[Any]) -> str | None:
    """Show the lesson being built. Returns its key once the user asks to present it."""
    if not draft().ready:
        st.text("Fetching your lesson from this browser…")
        return None
    lesson = draft().lesson
    with st.expander("Open a lesson file", expanded=not lesson.scenes):
        _open_file(lesson)
    if not lesson.scenes:
        _offer_to_put_back(lesson)
        return None
    _name(lesson)
    with st.container(horizontal=True):
        presenting = pressed("Present your lesson", type="primary")
        save_lesson(board, "Save", _shelved)
    if draft().report.failed:
        st.warning("This browser will not keep the lesson. Save the file before you leave.")
    else:
        st.caption("This browser keeps it, with its data. Save the file to take it elsewhere.")
    _list_scenes(lesson)
    _offer_to_put_back(lesson)
    return _shelved() if presenting else None


def save_lesson(board: BoardProxy[Any], verb: str, key_of: Callable[[], str]) -> None:
    """The lesson's key is asked for last, after a name that was typed but not entered."""

    def save(file: str) -> None:
        board.after_edits(
            lambda _: board.download(board=LECTURE.name, state=encode(Lecture(key_of())), file=file)
        )

    with st.container(horizontal=True, width="content"):
        for file in downloads_of(LECTURE.name):
            st.button(f"{verb} as {file}", on_click=save, args=(file,))


def _shelved() -> str:
    return library.shelve(draft().lesson, visitor())


def _name(lesson: Lesson) -> None:
    def rename(building: Draft, title: str) -> None:
        building.edit(lambda latest: Lesson(title, latest.scenes))

    box = draft().widgets.showing("title", lesson.title)
    box.on_edit = rename
    st.text_input("Your lesson", lesson.title, max_chars=80, key=box.key)


def _list_scenes(lesson: Lesson) -> None:
    building, noted = draft(), notes()

    def move_up(scene: Scene, index: int) -> None:
        building.edit(partial(drafting.with_scene_earlier, scene=scene, near=index))

    def remove(scene: Scene, index: int) -> None:
        building.edit(partial(drafting.without_scene, scene=scene, near=index))
        noted["removed"] = scene, index

    stored = {s.identity for s in (lesson if building.report.failed else building.stored).scenes}
    for index, scene in enumerate(lesson.scenes):
        state = "" if scene.identity in stored else " (saving…)"
        # With the scene in its key, a late click cannot reach the one that has taken its place.
        key, which = f"{index}-{hash(scene.identity)}", (scene, index)
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.text(f"{index + 1}. {scene.title}{state}", width="stretch")
            st.button("Up", f"up-{key}", on_click=move_up, args=which, disabled=not index)
            st.button("Remove", f"remove-{key}", on_click=remove, args=which)


def _offer_to_put_back(lesson: Lesson) -> None:
    building, noted = draft(), notes()

    def put_back() -> None:
        if removed := noted.pop("removed", None):
            building.edit(partial(drafting.with_scene, scene=removed[0], at=removed[1]))

    if "removed" in noted and len(lesson.scenes) < MAX_SCENES:
        st.button(plain(f"Put back “{noted['removed'][0].title}”"), "put-back", on_click=put_back)


def _open_file(lesson: Lesson) -> None:
    file: UploadedFile | None = st.file_uploader("A lesson in TOML", ["toml"], key="lesson-file")
    if not file:
        return
    ask = note(opening=file.file_id)
    st.button("Replace your lesson with it" if lesson.scenes else "Open it", on_click=ask)
    if notes().get("opening") != file.file_id:
        return
    try:
        read = partial(library.open_file, file.getvalue(), visitor())
        if opened := queued("lesson", file.file_id, read):
            building = draft()
            del notes()["opening"]
            building.edit(lambda _: opened)
            st.rerun()
    except RefusalError as error:
        st.error(plain(str(error)))
