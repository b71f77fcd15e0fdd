"""Edits to a lesson being built. Each names its scene, since another tab may have moved it."""

from typing import Any

from explorer.boards.core.board import State
from explorer.boards.core.codec import changed_fields
from explorer.lecture.lesson import MAX_SCENES, Lesson, Scene
from explorer.storage.uploads import fetch
from solver import RefusalError


def scene_of(board: str, state: State, title: str, text: str) -> Scene:
    """A scene with no text shows its picture's own caption."""
    fields = {name: _as_toml(value) for name, value in changed_fields(state).items()}
    if "upload" in fields:
        fetch(fields["upload"])
    scene = Scene(title=title, board=board, text=text or "{{caption}}", state=fields)
    scene.rehearse()
    return scene


def with_scene(lesson: Lesson, scene: Scene, at: int = MAX_SCENES) -> Lesson:
    if len(lesson.scenes) >= MAX_SCENES:
        raise RefusalError(f"A lesson holds at most {MAX_SCENES} scenes.")
    return Lesson(lesson.title, (*lesson.scenes[:at], scene, *lesson.scenes[at:]))


def without_scene(lesson: Lesson, scene: Scene, near: int) -> Lesson:
    scenes = list(lesson.scenes)
    if (index := _find(lesson, scene, near)) is not None:
        del scenes[index]
    return Lesson(lesson.title, tuple(scenes))


def with_scene_earlier(lesson: Lesson, scene: Scene, near: int) -> Lesson:
    scenes = list(lesson.scenes)
    if index := _find(lesson, scene, near):
        scenes.insert(index - 1, scenes.pop(index))
    return Lesson(lesson.title, tuple(scenes))


def _find(lesson: Lesson, scene: Scene, near: int) -> int | None:
    found = (at for at, other in enumerate(lesson.scenes) if other.identity == scene.identity)
    return min(found, key=lambda index: abs(index - near), default=None)


def _as_toml(value: Any) -> Any:
    """As a file gives it back. TOML has no None, which the codec reads from "null"."""
    if isinstance(value, tuple):
        return [_as_toml(entry) for entry in value]
    return "null" if value is None else value
