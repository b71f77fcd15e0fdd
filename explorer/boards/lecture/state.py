from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from explorer.boards.board import State
from explorer.boards.codec import decode
from explorer.data.store import Key
from explorer.lessons.lesson import Lesson, Scene
from explorer.lessons.library import lesson_named

# The lecture's own buttons begin with this; every other event belongs to the scene's board.
OWN = "lecture-"


class Lecture(State, frozen=True):
    lesson: Key = ""
    scene: Annotated[int, Meta(ge=1)] = 1
    reveal: Annotated[int, Meta(ge=0)] = 0
    picture: str = ""
    """The board's link, once someone has moved it from where the lesson put it."""
    overlay: Literal["", "scenes", "keys", "blank", "lessons"] = ""


class Place(NamedTuple):
    """Where a lecture is. A link past the end of its lesson stops at the end."""

    lesson: Lesson
    number: int
    scene: Scene
    reveal: int
    state: State


def place_of(lecture: Lecture) -> Place:
    lesson = lesson_named(lecture.lesson)
    number = min(lecture.scene, len(lesson.scenes))
    scene = lesson.scenes[number - 1]
    reveal = min(lecture.reveal, len(scene.reveal))
    moved = lecture.picture and decode(scene.shown_on.state, lecture.picture)[0]
    return Place(lesson, number, scene, reveal, moved or scene.state_at(reveal))
