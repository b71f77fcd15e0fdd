from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from explorer.boards.core.board import State
from explorer.boards.core.codec import decode, decode_changes, patch
from explorer.lecture.lesson import Lesson, Scene
from explorer.lecture.library import lesson_named
from explorer.storage.uploads import Key

# The lecture's own buttons begin with this; every other event belongs to the scene's board.
OWN = "lecture-"


class Lecture(State, frozen=True):
    lesson: Key = ""
    scene: Annotated[int, Meta(ge=1)] = 1
    reveal: Annotated[int, Meta(ge=0)] = 0
    picture: str = ""
    """What someone has changed from where the lesson put it, or else the board's whole link."""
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
    return Place(lesson, number, scene, reveal, _moved(scene.state_at(reveal), lecture.picture))


def _moved(opening: State, picture: str) -> State:
    if not picture.startswith("v="):
        return decode_changes(opening, picture)[0] if picture else opening
    # A whole link's key to its data may be from another run of the server.
    whole = decode(type(opening), picture)[0]
    return patch(whole, {"upload": key}) if (key := getattr(opening, "upload", "")) else whole
