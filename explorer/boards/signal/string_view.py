"""The taut string in its tube, above the fit that is its slope."""

import numpy as np

import solver as sv
from explorer.arrays import Array, distinct
from explorer.boards.signal import captions
from explorer.boards.signal.panels import DrawContext
from explorer.boards.signal.readout import point_at
from explorer.drawing import Axes, Box, padded, plot


def draw_string(context: DrawContext, box: Box) -> captions.Summary:
    canvas, series = context.canvas, context.series
    fit, still = context.problem.solve(), context.before.solve().taut_string()
    taut, (upper, lower) = fit.taut_string(), box.rows(1.5, 1)

    # Shearing keeps a string taut, and lets a narrow tube be seen beside a large total.
    slope = still.centre[-1] / still.distance[-1]
    first, last = np.interp(context.xs, series.borders, taut.distance).tolist()
    axes = Axes(
        plot.plot_area(canvas, upper, False),
        (first, last) if distinct(first, last) else padded(first, first),
        (0, 1),
    )
    axes = Axes(axes.box, axes.xs, padded(*_height(axes, still, slope), 0.08))
    plot.frame(canvas, axes, x_labels=False)

    def pixels(heights: Array) -> Array:
        reach = axes.ys[1] - axes.ys[0]
        sheared = (heights - slope * taut.distance).clip(axes.ys[0] - reach, axes.ys[1] + reach)
        return plot.thinned(axes, taut.distance, sheared)

    with canvas.clipped(axes.box):
        tube = np.concatenate([pixels(taut.lower), pixels(taut.upper)[::-1]])
        canvas.polygon(tube, canvas.style("support", 1.5, fill="support", tint=0.16))
        canvas.line(pixels(taut.centre), canvas.style("data", 1.5, dash=2))
        canvas.line(pixels(taut.string), canvas.style("fit", 3))
    weight = "" if series.weights is None else "weight × "
    title = f"Running sum of {weight}(data − their mean)"
    plot.title(canvas, axes, (title, "data"), ("tube", "support"), ("taut string", "fit"))

    below = context.data_panel(lower)
    context.curve(below, fit.mean, canvas.style("fit", 3))
    changes = context.changes(fit)
    bends = np.searchsorted(series.borders, changes)
    heights = taut.string[bends] - slope * taut.distance[bends]
    touches = axes.pixels(np.column_stack([taut.distance[bends], heights]))
    feet = np.column_stack([below.x(changes), np.full(changes.size, below.box.top)])
    canvas.segments(np.hstack([touches, feet]).reshape(-1, 2), canvas.style("muted", 1, dash=2))
    context.mark_changes(fit, below)
    canvas.dots(touches, "fit", 4.5)
    plot.title(canvas, below, (series.title, "data"), ("fit = mean + slope", "fit"))
    point_at(context, below, fit)
    caption = (
        "The string is pulled taut in the tube. Its slope gives the fit, so each place where it "
        f"bends on a wall is a jump. {captions.shape(context, fit)}"
    )
    return captions.Summary(caption, fit, fit.solves)


def _height(axes: Axes, taut: sv.TautString, slope: float) -> tuple[float, float]:
    shown = plot.visible(axes, taut.distance)
    heights = np.array([taut.centre[shown], taut.lower[shown], taut.upper[shown]])
    heights = (heights - slope * taut.distance[shown])[np.isfinite(heights)]
    return float(heights.min()), float(heights.max())
