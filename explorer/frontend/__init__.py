"""The files that run in the browser: input, painting and playback, with no mathematics."""

from pathlib import Path

from explorer.drawing.palette import css_variables

FOLDER = Path(__file__).parent


def text(*names: str) -> str:
    return "".join((FOLDER / name).read_text(encoding="utf-8") for name in names)


def styles(*more: str) -> str:
    return css_variables() + text("board.css", "lecture.css", *more)


def shell() -> str:
    return text("shell.html").replace("<!-- transport.html -->", text("transport.html"))
