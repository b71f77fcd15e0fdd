"""The lessons that this server holds: the tour, the one it presents, and users' own."""

from functools import cache
from pathlib import Path

from explorer.data.store import MEGABYTE, Store, size_of, uploads
from explorer.lessons.files import read_lesson, rehearse
from explorer.lessons.lesson import Lesson
from solver import RefusalError

TOUR = "tour"

_opened: Store[Lesson] = Store(256 * MEGABYTE)
_drafts: Store[Lesson] = Store(512 * MEGABYTE)
_presented: list[Lesson] = []


def lesson_named(key: str) -> Lesson:
    """The empty key names the lesson that the server was started with, or else the tour."""
    if not key and _presented:
        lesson: Lesson | None = _presented[-1]
    else:
        lesson = _tour() if key in ("", TOUR) else _opened.get(key)
    if lesson is None:
        raise RefusalError(
            "A link cannot carry a lesson, and this server does not hold this one. "
            "Open its file again, with “Lessons”."
        )
    restore_uploads(lesson)
    return lesson


def restore_uploads(lesson: Lesson) -> None:
    for key, arrays in lesson.data.items():
        if uploads.get(key) is None:
            uploads.put(key, arrays, size_of(arrays))


def open_file(content: bytes) -> Lesson:
    lesson = read_lesson(content)
    rehearse(lesson)
    return lesson


def present(content: bytes) -> None:
    _presented.append(open_file(content))


def shelve(lesson: Lesson) -> str:
    """A key under which the lecture can show the lesson as it is now."""
    return _opened.add(lesson, _size(lesson))


def draft_of(owner: str) -> Lesson:
    return _drafts.get(owner) or Lesson()


def save_draft(owner: str, lesson: Lesson) -> None:
    _drafts.put(owner, lesson, _size(lesson))


@cache
def _tour() -> Lesson:
    return read_lesson((Path(__file__).parent / "tour.toml").read_bytes())


def _size(lesson: Lesson) -> int:
    return len(repr(lesson.scenes)) + sum(map(size_of, lesson.data.values()))
