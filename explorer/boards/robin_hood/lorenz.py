"""Lorenz curves. One lies above another just where its values are majorized by the other's."""

import numpy as np

import solver as sv
from explorer.boards.shared.descent_steps import ARRIVED, JOINED
from explorer.drawing import Array, Axes, Box, Canvas, Timeline, plot
from explorer.drawing.canvas import path_data

MOST_SHOWN = 8


def lorenz_curve(values: Array) -> Array:
    """Points (share of the bars, share of the total that the poorest so many hold)."""
    held = np.concatenate([[0], np.sort(values).cumsum()])
    equal = np.linspace(0, 1, len(held))
    return np.column_stack([equal, held / held[-1] if held[-1] > 0 else equal])


def draw_lorenz(canvas: Canvas, box: Box, path: sv.Descent, timeline: Timeline) -> None:
    axes = Axes(plot.plot_area(canvas, box), (0, 1), (0, 1.04))

    def curve(values: Array) -> str:
        return path_data(axes.pixels(lorenz_curve(values)))

    plot.frame(canvas, axes)
    plot.title(canvas, axes, ("Share held by the poorest bars", "ink"))
    canvas.line([axes.at((0, 0)), axes.at((1, 1))], canvas.style("muted", 1.3, dash=5))
    for step in sorted({round(timeline.steps ** (k / MOST_SHOWN)) for k in range(MOST_SHOWN + 1)}):
        if step <= timeline.steps:
            with canvas.group("", timeline.hidden_before(step)):
                canvas.path(curve(path.points[step]), canvas.style("path", 1.2, opacity=0.6))
    canvas.path(curve(path.points[0]), canvas.style("data", 3))
    canvas.path(curve(path.target), canvas.style("fit", 3))
    if timeline.animated:
        curves = [curve(values) for values in path.points]
        motion = timeline.morph(curves, JOINED, ARRIVED)
        canvas.path(curves[-1], canvas.style("path", 2, dash=5), motion)
