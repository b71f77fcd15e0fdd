"""The handle on one point, and the values under the pointer."""

import math

import solver as sv
from explorer.boards.core.board import clamp
from explorer.boards.signal import zooming
from explorer.boards.signal.captions import place
from explorer.boards.signal.editing import cursor_of, value_step
from explorer.boards.signal.panels import DrawContext
from explorer.drawing import Axes, Box
from explorer.words import number


def point_at(context: DrawContext, axes: Axes, fit: sv.Fit) -> None:
    signal, series = context.signal, context.series
    row = cursor_of(signal, series)
    if zooming.is_crowded(series, context.xs):
        if signal.zoom and signal.zoom != context.xs:
            zooming.shade(context.controls, axes, signal.zoom)
    elif context.xs[0] <= series.positions[row] <= context.xs[1]:
        value = float(series.values[row])
        height = clamp(float(fit.mean[row]), *axes.ys) if math.isnan(value) else value
        at = float(series.positions[row]), height
        spacing = (series.borders[-1] - series.borders[0]) / series.values.size
        step = spacing, value_step(signal, series, row)
        description = ", ".join(_readout(context, row, fit))
        context.controls.handle("point", axes, at, "data", f"Point at {description}", step=step)
    if context.viewport.hover and context.controls.shown:
        _show_values(context, axes, series.nearest(context.viewport.hover[1]), fit)


def _readout(context: DrawContext, row: int, fit: sv.Fit) -> list[str]:
    series, value = context.series, float(context.series.values[row])
    lines = [place(series, float(series.positions[row]))]
    lines.append("missing" if math.isnan(value) else f"value {number(value, 5)}")
    if series.weights is not None:
        lines.append(f"weight {number(series.weight(row), 5)}")
    lines.append(f"mean {number(float(fit.mean[row]), 5)}")
    if not isinstance(fit.family, sv.Gaussian):
        lines.append(f"θ {number(float(fit.natural[row]), 4)}")
    return lines


def _show_values(context: DrawContext, axes: Axes, row: int, fit: sv.Fit) -> None:
    canvas, em, area = context.canvas, context.canvas.em, axes.box
    x, lines = axes.x(float(context.series.positions[row])), _readout(context, row, fit)
    if not area.left <= x <= area.right:
        return
    canvas.line([(x, area.top), (x, area.bottom)], canvas.style("muted", 1))
    width = max(map(canvas.text_width, lines)) + em
    left = x + 0.6 * em if x + width + em < canvas.box.right else x - width - 0.6 * em
    card = Box(left, area.top, width, (1.25 * len(lines) + 0.5) * em)
    canvas.rectangle(card, canvas.style("faint", 1, fill="paper", tint=0.92), 6)
    for index, words in enumerate(lines):
        canvas.text((left + em / 2, card.top + (0.9 + 1.25 * index) * em), words, bold=index == 0)
