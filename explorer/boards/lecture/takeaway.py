"""The lesson on show, as files."""

from explorer import work
from explorer.boards.board import File
from explorer.boards.lecture.handout import handout
from explorer.boards.lecture.state import Lecture
from explorer.data.uploads import uploads
from explorer.lessons.files import write_lesson
from explorer.lessons.library import lesson_named

# Roughly: to write one number of its data, and to draw one reveal.
SECONDS_A_NUMBER, SECONDS_A_REVEAL = 2e-6, 0.02


def _toml(lecture: Lecture) -> File:
    lesson = lesson_named(lecture.lesson)
    numbers = sum(a.size for key in lesson.uploads for a in (uploads.get(key) or {}).values())
    work.expect("Writing the lesson", SECONDS_A_NUMBER * numbers)
    return File("lesson.toml", write_lesson(lesson).encode())


def _web_page(lecture: Lecture) -> File:
    lesson = lesson_named(lecture.lesson)
    work.expect("Drawing the lesson", SECONDS_A_REVEAL * sum(len(s.reveals) for s in lesson.scenes))
    return File("lesson.html", handout(lesson).encode())


FILES = {"TOML": _toml, "a web page": _web_page}
