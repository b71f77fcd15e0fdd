"""Three values as a point of the sum-zero plane, whose six chambers are their six orderings."""

import itertools
import math

import numpy as np

import solver as sv
from explorer.boards.robin_hood.state import SUM_ZERO
from explorer.boards.shared import descent_steps
from explorer.boards.shared.descent import mapped
from explorer.boards.shared.mirrors import draw_mirrors
from explorer.boards.shared.orbitopes import draw_orbitopes
from explorer.drawing import Axes, Box, Canvas, Controls, Timeline
from explorer.words import subscript

_BASE = np.diff(SUM_ZERO.T, axis=0)
_ANGLES = np.arctan2(_BASE[:, 1], _BASE[:, 0])
_GROUP = sv.reflection_group(_BASE)
_LABEL_SIZE = 0.85


def draw_chambers(
    controls: Controls, box: Box, path: sv.Descent, ceiling: float, timeline: Timeline
) -> None:
    canvas, flat = controls.canvas, mapped(path, lambda points: points @ SUM_ZERO.T)
    # No three values on the bars' axis lie further out than sqrt(2/3) of its height.
    span = -0.88 * ceiling, 0.88 * ceiling
    axes = Axes.equal(box, span, span)
    (x, y), (fit_x, fit_y) = flat.points[0].tolist(), flat.target.tolist()
    start, fit = axes.at((x, y)), axes.at((fit_x, fit_y))
    with canvas.clipped(box):
        draw_mirrors(canvas, axes, _GROUP, tuple(_ANGLES))
        draw_orbitopes(canvas, axes, _GROUP, flat, timeline)
        _name_chambers(canvas, axes)
        descent_steps.draw_path(canvas, axes, flat, timeline)
        canvas.dot(fit, "fit", 7)
        canvas.dot(start, "data", 7)
        if timeline.animated:
            descent_steps.animate(canvas, axes, flat, _ANGLES, timeline)
    canvas.reserve(fit, 8 * canvas.weight)
    step = ceiling / 50, ceiling / 50
    controls.handle("x", axes, (x, y), "data", "The three bars, as a point", step=step)
    canvas.label(start, "x", "data", math.degrees(math.atan2(y, x)))
    canvas.label(fit, "fit", "fit", 180 + math.degrees(math.atan2(y, x)))


def _name_chambers(canvas: Canvas, axes: Axes) -> None:
    for ranks in itertools.permutations(range(3)):
        words = "<".join(f"x{subscript(ranks.index(rank) + 1)}" for rank in range(3))
        width, height = canvas.text_width(words, 0.9 * _LABEL_SIZE), 1.2 * canvas.em
        room = axes.box.inset(width / 2, height / 2, width / 2, height / 2)
        dx, dy = (SUM_ZERO @ ranks * (1, -1)).tolist()
        reach = 1 / max(abs(dx) / room.width, abs(dy) / room.height) / 2
        x, y = room.centre[0] + reach * dx, room.centre[1] + reach * dy
        canvas.text((x, y), words, "muted", "middle", size=_LABEL_SIZE, halo=True)
        canvas.taken.append(Box(x - width / 2, y - height / 2, width, height))
