"""One reveal of one scene as HTML, for the lecture and for an exported lesson alike."""

import math
import re

from msgspec.structs import replace

from explorer.boards.core.board import Picture, State, Viewport
from explorer.drawing.markup import escape, formula_html
from explorer.lecture.lesson import Scene, facts_of, with_facts

# In ems, as in lecture.css.
HEADING, LINE, FOOT, CHARACTER = 2.0, 1.3, 2.0, 0.45
# Room is kept for this many characters, so that a caption that grows never moves the picture.
USUAL_TEXT = 210


def slide(scene: Scene, index: int, state: State, viewport: Viewport, before: State) -> Picture:
    reveal, formula = scene.reveals[index], formula_html(scene.formula_at(index))
    across = viewport.width / viewport.text / CHARACTER
    lines = math.ceil(max(USUAL_TEXT, *(len(r.text) for r in scene.reveals)) / across)
    widest = max(len(_bare(scene.formula_at(i))) for i in range(len(scene.reveals)))
    headings = math.ceil((1.5 * len(scene.title) + 1.2 * widest + 2) / across)
    height = viewport.height - (HEADING * headings + LINE * lines + FOOT) * viewport.text
    picture = scene.shown_on.draw(state, replace(viewport, height=max(height, 150)), before)

    text = escape(with_facts(reveal.text, picture))
    if not reveal.is_true_of(picture):
        way_back = "Reset brings the scene back." if state != scene.state_at(index) else ""
        text = f"{escape(picture.caption)} <em>{way_back}</em>"
    elif scene.goal and viewport.controls and scene.goal.is_met(facts_of(picture)):
        text = f'<strong class="done">✓ {escape(with_facts(scene.goal.done, picture))}</strong>'
    markup = (
        f'<div class="heading" style="height:{HEADING * headings:g}em">'
        f'<h1>{escape(scene.title)}</h1><p class="formula">{formula}</p></div>'
        f'<div class="stage">{picture.markup}</div>'
        f'<p class="commentary" style="height:{LINE * lines:g}em">{text}</p>'
    )
    return Picture(markup, "", steps=picture.steps, facts=picture.facts)


def _bare(formula: str) -> str:
    return re.sub(r"\{\w+:|[_^{}]", "", formula)
