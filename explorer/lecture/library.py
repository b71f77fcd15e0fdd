"""The lessons that this server holds: the tour, the one it presents, and users' own."""

from functools import cache
from pathlib import Path

from explorer.lecture.files import read_lesson, rehearse, write_toml
from explorer.lecture.lesson import Lesson
from explorer.storage.store import MEGABYTE, Store
from explorer.storage.uploads import key_of, uploads
from solver import RefusalError

TOUR = "tour"

_shelf: Store[Lesson] = Store(64 * MEGABYTE)
_presented: list[Lesson] = []


def lesson_named(key: str) -> Lesson:
    """The empty key names the lesson that the server was started with, or else the tour."""
    if not key and _presented:
        return _presented[-1]
    lesson = _tour() if key in ("", TOUR) else _shelf.get(key)
    # Looking at its data also keeps them from being forgotten.
    if lesson is None or None in map(uploads.get, lesson.uploads):
        raise RefusalError(
            "A link cannot carry a lesson, and this server does not hold this one. "
            "Open its file again, with “Lessons”."
        )
    return lesson


def is_held(key: str) -> bool:
    try:
        lesson_named(key)
    except RefusalError:
        return False
    return True


def open_file(content: bytes, visitor: str = "") -> Lesson:
    lesson = read_lesson(content, visitor)
    rehearse(lesson)
    return lesson


def present(content: bytes) -> None:
    """Show this lesson by default, and hold it for as long as the server runs."""
    lesson = open_file(content)
    _presented.append(lesson)
    _shelf.pin(shelve(lesson))
    for key in lesson.uploads:
        uploads.pin(key)


def shelve(lesson: Lesson, visitor: str = "") -> str:
    """A key under which the lecture can show the lesson: the same on every server."""
    outline = write_toml(lesson).encode()
    _shelf.put(key := key_of(outline), lesson, len(outline), visitor)
    return key


@cache
def _tour() -> Lesson:
    return read_lesson((Path(__file__).parent / "tour.toml").read_bytes())
