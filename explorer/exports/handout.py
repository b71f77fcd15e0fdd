"""A whole lesson as one HTML file that needs no Python and no network."""

import re

from explorer import frontend, work
from explorer.boards.core.board import Viewport
from explorer.drawing.markup import escape
from explorer.lecture.board.slide import slide
from explorer.lecture.lesson import Lesson

_VIEWPORT = Viewport(1264, 704, 24, controls=False)
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'"


def handout(lesson: Lesson) -> str:
    work.expect("Drawing the lesson", lesson.drawing_seconds)
    sections = []
    for number, scene in enumerate(lesson.scenes, 1):
        work.report(number / len(lesson.scenes))
        for index, reveal in enumerate(scene.reveals):
            state = scene.state_at(index)
            shown = slide(scene, index, state, _VIEWPORT, state)
            classes = "slide last" if index == len(scene.reveal) else "slide"
            sections.append(
                f'<section class="{classes}" '
                f'data-scene="{number}" data-steps="{shown.steps}" data-play="{reveal.play}">'
                f"{shown.markup}</section>"
            )
    script = re.sub(r"(?m)^import .*", "", frontend.text("playback.js", "handout.js"))
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        '<meta name="viewport" content="width=device-width">'
        f"<title>{escape(lesson.title)}</title><style>{frontend.styles('handout.css')}</style>"
        f'<main class="board">{"".join(sections)}<div class="bar">{frontend.text("transport.html")}'
        '<nav class="tools"><button data-go="-1" aria-label="Back">‹</button><output></output>'
        '<button data-go="1" aria-label="Next">›</button></nav></div></main>'
        f'<script type="module">{script}</script></html>'
    )
