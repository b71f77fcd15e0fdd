"""The handle on one point, and the values under the pointer."""

import math

import solver as sv
from explorer.boards.board import clamp
from explorer.boards.signal import zooming
from explorer.boards.signal.editing import cursor_of, value_step
from explorer.boards.signal.panels import Stage
from explorer.boards.signal.telling import place
from explorer.drawing.axes import Axes, Box
from explorer.drawing.words import number


def point_at(stage: Stage, axes: Axes, fit: sv.Fit) -> None:
    signal, series = stage.signal, stage.series
    row = cursor_of(signal, series)
    if zooming.is_crowded(series, stage.xs):
        if signal.zoom and signal.zoom != stage.xs:
            zooming.shade(stage.controls, axes, signal.zoom)
    elif stage.xs[0] <= series.positions[row] <= stage.xs[1]:
        value = float(series.values[row])
        height = clamp(float(fit.mean[row]), *axes.ys) if math.isnan(value) else value
        at = float(series.positions[row]), height
        spacing = (series.borders[-1] - series.borders[0]) / series.values.size
        step = spacing, value_step(signal, series, row)
        description = ", ".join(_readout(stage, row, fit))
        stage.controls.handle("point", axes, at, "data", f"Point at {description}", step=step)
    if stage.view.hover and stage.controls.shown:
        _show_values(stage, axes, series.nearest(stage.view.hover[1]), fit)


def _readout(stage: Stage, row: int, fit: sv.Fit) -> list[str]:
    series, value = stage.series, float(stage.series.values[row])
    lines = [place(series, float(series.positions[row]))]
    lines.append("missing" if math.isnan(value) else f"value {number(value, 5)}")
    if series.weights is not None:
        lines.append(f"weight {number(series.weight(row), 5)}")
    lines.append(f"mean {number(float(fit.mean[row]), 5)}")
    if not isinstance(fit.family, sv.Gaussian):
        lines.append(f"θ {number(float(fit.natural[row]), 4)}")
    return lines


def _show_values(stage: Stage, axes: Axes, row: int, fit: sv.Fit) -> None:
    canvas, em, area = stage.canvas, stage.canvas.em, axes.box
    x, lines = axes.x(float(stage.series.positions[row])), _readout(stage, row, fit)
    if not area.left <= x <= area.right:
        return
    canvas.line([(x, area.top), (x, area.bottom)], canvas.style("muted", 1))
    width = max(map(canvas.text_width, lines)) + em
    left = x + 0.6 * em if x + width + em < canvas.box.right else x - width - 0.6 * em
    card = Box(left, area.top, width, (1.25 * len(lines) + 0.5) * em)
    canvas.rectangle(card, canvas.style("faint", 1, fill="paper", tint=0.92), 6)
    for index, words in enumerate(lines):
        canvas.text((left + em / 2, card.top + (0.9 + 1.25 * index) * em), words, bold=index == 0)
