"""The graph beside its values, under the name of its group."""

from typing import NamedTuple

import numpy as np

from explorer import work
from explorer.boards.core.board import Picture, Viewport
from explorer.boards.core.notice import or_notice
from explorer.boards.graph import captions, diagram, levels, transfers
from explorer.boards.graph.fitted import FittedGraph, descent_of, fitted_graph
from explorer.boards.graph.network import network_of
from explorer.boards.graph.state import GraphState
from explorer.boards.shared.model import or_least_squares
from explorer.catalogue import FAMILIES, PENALTIES, objective
from explorer.drawing import Box, Canvas, Controls, Timeline
from explorer.drawing.raster import shades
from explorer.words import letter

# In a picture of fewer ems than this across, the key and the narration get two lines.
NARROW = 38
SECONDS_AN_EDGE = 4e-6


class _Room(NamedTuple):
    viewport: Viewport
    controls: Controls
    body: Box
    foot: Box


@or_notice
@or_least_squares
def draw(state: GraphState, viewport: Viewport, before: GraphState) -> Picture:
    canvas, controls = viewport.canvas()
    fitted, em = fitted_graph(state), canvas.em
    work.expect("Drawing the graph", SECONDS_AN_EDGE * len(fitted.network.edges))
    body = _draw_sliders(controls, canvas.box.inset(top=2 * em), state, fitted)
    below = (1.6 if viewport.width > NARROW * em else 2.8) * em
    foot = body.inset(0.4 * em, body.height - below)
    room = _Room(viewport, controls, body.inset(bottom=below), foot)
    if state.editable:
        steps = _draw_drawn(room, state, fitted, before)
    else:
        steps = 0
        _draw_stored(room, state, fitted)
    _draw_heading(canvas, state, fitted)

    caption, weighted = captions.caption(state, fitted), fitted.network.data.weights is not None
    penalty, family = PENALTIES[state.penalty], FAMILIES[state.family]
    formula = objective(penalty, family, weighted, state.parameter)
    return Picture(canvas.svg(caption), caption, formula, steps, captions.facts(state, fitted))


def _draw_drawn(room: _Room, state: GraphState, fitted: FittedGraph, before: GraphState) -> int:
    """Returns the number of steps to play."""
    viewport, controls, body, foot = room
    canvas, network = controls.canvas, fitted.network
    # Nothing plays during a drag, so the descent from before it will do.
    path = descent_of(before)
    timeline = Timeline(len(path.weights) if path else 0, viewport.plays)
    span = levels.colour_span(network_of(before), editable=True)
    left, right = body.columns(3, 2) if viewport.width > viewport.height else body.rows(6, 5)
    sheet = diagram.lay_out(canvas, left, network.places, stretched=True)
    axes = levels.draw_axes(canvas, right, network, span, editable=True)

    with canvas.group("", timeline.hidden_before(timeline.steps)):
        diagram.draw_pieces(canvas, sheet, fitted)
        levels.draw_fit(canvas, axes, fitted)
        if state.chosen and controls.shown:
            diagram.draw_ring(canvas, sheet, state.chosen - 1)
            _draw_prompt(controls, foot, state)
        else:
            _draw_key(canvas, foot, captions.key(state, fitted))
    diagram.draw_edges(canvas, sheet, fitted, state.directed)
    if controls.shown:
        diagram.draw_handles(controls, sheet, fitted, state)
    for node, shade in enumerate(shades(fitted.fit.mean, span).tolist()):
        diagram.draw_disc(canvas, sheet, node, shade, network.names[node])
    if path and timeline.animated:
        transfers.animate_nodes(canvas, sheet, path, network.names, span, timeline)
        transfers.animate_levels(canvas, axes, path, timeline)
        timeline.narrate(canvas, foot, transfers.sentences(path, network.names), "path")
    levels.draw_data(controls, axes, fitted, state)
    return timeline.steps


def _draw_stored(room: _Room, state: GraphState, fitted: FittedGraph) -> None:
    viewport, controls, body, foot = room
    canvas, network = controls.canvas, fitted.network
    width, height = np.ptp(network.places, axis=0)
    flat = width > 2 * height and body.width < 2.6 * body.height
    stacked = flat or viewport.width < viewport.height
    first, second = body.rows(2, 1) if stacked else body.columns(2, 1)
    span = levels.colour_span(network, editable=False)
    sheet = diagram.lay_out(canvas, first, network.places, stretched=False)
    diagram.draw_pieces(canvas, sheet, fitted)
    diagram.draw_edges(canvas, sheet, fitted, state.directed)
    diagram.draw_dots(canvas, sheet, shades(fitted.fit.mean, span))
    diagram.label_nodes(canvas, sheet, fitted)
    controls.surface("nodes", sheet.axes, drag=False, hover=True)

    marked, key = None, [(network.quantity, "ink"), *captions.key(state, fitted)]
    if viewport.hover:
        marked = int(np.hypot(*(network.places - viewport.hover[1:]).T).argmin())
        key = [(captions.reading(fitted, marked), "base")]
        diagram.draw_ring(canvas, sheet, marked)
    axes = levels.draw_axes(canvas, second, network, span, editable=False)
    levels.draw_sorted(canvas, axes, fitted, marked)
    _draw_key(canvas, foot, key)


def _draw_heading(canvas: Canvas, state: GraphState, fitted: FittedGraph) -> None:
    em, width = canvas.em, canvas.box.width
    name = canvas.shortened(f"Group {captions.group(state, fitted)}", width - em, 1.2)
    canvas.text((0.4 * em, em), name, size=1.2, bold=True)
    left = em + canvas.text_width(name, 1.2)
    if canvas.text_width(fitted.group.description, 0.9) < width - left:
        canvas.text((left, 1.05 * em), fitted.group.description, "muted")


def _draw_key(canvas: Canvas, box: Box, key: list[tuple[str, str]]) -> None:
    """Phrases in their colours, on as many lines as the box has, and small enough to fit."""
    lines = [key[:-1], key[-1:]] if box.height > 2.5 * canvas.em and len(key) > 1 else [key]
    for row, line in enumerate(lines):
        parts = [(canvas.shortened(words, box.width, 0.75), colour) for words, colour in line]
        width = sum(canvas.text_width(words, 0.9) + canvas.em for words, _ in parts)
        x, size = box.left, min(1, box.width / (width or 1))
        for words, colour in parts:
            canvas.text((x, box.top + (0.7 + 1.3 * row) * canvas.em), words, colour, size=size)
            x += size * (canvas.text_width(words, 0.9) + canvas.em)


def _draw_prompt(controls: Controls, box: Box, state: GraphState) -> None:
    canvas, name = controls.canvas, letter(state.chosen)
    button = box._replace(width=5 * canvas.em, height=1.5 * canvas.em)
    controls.text_button("remove", button, f"Delete {name}", "base")
    prompt = f"Or click a node or a free spot, to join {name} to it."
    canvas.paragraph(box.inset(5.6 * canvas.em, 0.1 * canvas.em), prompt, "base")


def _draw_sliders(controls: Controls, box: Box, state: GraphState, fitted: FittedGraph) -> Box:
    """Returns what they leave of the box."""
    em, choice, problem = controls.canvas.em, PENALTIES[state.penalty], fitted.problem
    span = fitted.network.usual_lam / 100, fitted.network.usual_lam * 100
    sliders = [("lambda1", "λ₁", problem.sparsity)] if choice.sparse else []
    if choice.tuned:
        sliders.append(("lambda", "λ", problem.lam))
    for name, symbol, value in sliders:
        controls.log_slider(name, box.inset(0.4 * em, box.height - 2 * em), symbol, value, span)
        box = box.inset(bottom=2 * em)
    return box
