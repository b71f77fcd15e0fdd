"""Building a lesson from pictures, one scene at a time."""

from collections.abc import Sequence

import msgspec

from explorer.boards.board import State
from explorer.boards.codec import changed_fields
from explorer.data.store import uploads
from explorer.lessons.lesson import MAX_SCENES, Lesson, Scene
from solver import RefusalError


def with_scene(lesson: Lesson, board: str, state: State, title: str, text: str) -> Lesson:
    """A scene with no text shows its picture's own caption."""
    if len(lesson.scenes) >= MAX_SCENES:
        raise RefusalError(f"A lesson holds at most {MAX_SCENES} scenes.")
    fields, data = msgspec.to_builtins(changed_fields(state)), dict(lesson.data)
    if key := fields.get("upload"):
        arrays = uploads.get(key)
        if arrays is None:
            raise RefusalError(
                "This server no longer holds the picture’s file. Open it again first."
            )
        data[key] = arrays
    scene = Scene(title=title, board=board, text=text or "{{caption}}", state=fields)
    scene.rehearse()
    return Lesson(lesson.title, (*lesson.scenes, scene), data)


def in_order(lesson: Lesson, order: Sequence[int]) -> Lesson:
    """Only these scenes, and only their data."""
    scenes = tuple(lesson.scenes[index] for index in order)
    used = {reveal.state.get("upload") for scene in scenes for reveal in scene.reveals}
    return Lesson(lesson.title, scenes, {k: v for k, v in lesson.data.items() if k in used})
