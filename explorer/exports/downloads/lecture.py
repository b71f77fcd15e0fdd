"""The lesson on show, as files."""

from explorer.exports.downloads import File
from explorer.exports.handout import handout
from explorer.lecture.board.state import Lecture
from explorer.lecture.files import write_lesson
from explorer.lecture.library import lesson_named


def _toml(lecture: Lecture) -> File:
    return File("lesson.toml", write_lesson(lesson_named(lecture.lesson)).encode())


def _web_page(lecture: Lecture) -> File:
    return File("lesson.html", handout(lesson_named(lecture.lesson)).encode())


FILES = {"TOML": _toml, "a web page": _web_page}
