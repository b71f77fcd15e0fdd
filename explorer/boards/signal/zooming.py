"""Zooming and panning along a long signal."""

import numpy as np

from explorer.boards.core.board import Event, clamp
from explorer.boards.signal.state import Signal
from explorer.data.series import Series
from explorer.drawing import Axes, Box, Controls, Point, padded, plot

# With more points than this in view, a drag zooms instead of editing.
MOST_EDITABLE = 400
BUTTONS = {"closer": ("+", "Zoom in", 0.5), "further": ("−", "Zoom out", 2.0)}
TARGETS = ("brush", "window", "all", *BUTTONS)
# The narrowest zoom, as a share of the whole and of the positions' size, where rounding shows.
LEAST_OF_RANGE, LEAST_OF_SIZE = 1e-7, 1e-10


def whole(series: Series) -> Point:
    return float(series.borders[0]), float(series.borders[-1])


def window(signal: Signal, series: Series) -> Point:
    return signal.zoom or whole(series)


def is_crowded(series: Series, xs: Point) -> bool:
    return bool(np.ptp(np.searchsorted(series.positions, xs)) > MOST_EDITABLE)


def zoomed(signal: Signal, series: Series, event: Event) -> Point | None:
    (low, high), (first, last) = window(signal, series), whole(series)
    centre, width = (low + high) / 2, high - low
    if event.target in BUTTONS:
        width *= BUTTONS[event.target][2]
    elif event.target == "all" or event.kind == "delete":
        return None
    elif event.kind == "press":
        return signal.zoom
    elif event.target == "window":
        centre = event.points[-1][0]
    else:
        start, end = event.points[0][0], event.points[-1][0]
        if abs(end - start) < width / 150:
            return signal.zoom
        centre, width = (start + end) / 2, abs(end - start)
    if width >= 0.999 * (last - first):
        return None
    width = max(width, LEAST_OF_RANGE * (last - first), LEAST_OF_SIZE * max(abs(first), abs(last)))
    centre = clamp(centre, first + width / 2, last - width / 2)
    return centre - width / 2, centre + width / 2


def draw_overview(controls: Controls, box: Box, signal: Signal, series: Series) -> None:
    """The whole signal in small, with the window to slide along it."""
    canvas, em = controls.canvas, controls.canvas.em
    axes = Axes(box.inset(3.3 * em, 0, 7.6 * em), whole(series), padded(*series.extent))
    canvas.rectangle(axes.box, canvas.style(fill="shade"), 4)
    plot.series(canvas, axes, series.positions, series.values, "data", largest=1)
    low, high = (clamp(end, *axes.xs) for end in window(signal, series))
    shade(controls, axes, (low, high))
    controls.surface("window", axes)
    if signal.zoom:
        at = (low + high) / 2, sum(axes.ys) / 2
        controls.handle("window", axes, at, "ink", "Part in view", step=((high - low) / 4, 0))
    labels = {name: button[:2] for name, button in BUTTONS.items()} | {"all": ("all", "Show all")}
    places = Box(box.right - 7.2 * em, box.top, 6.3 * em, box.height).columns(1, 1, 1, gap=4)
    for (name, (symbol, description)), place in zip(labels.items(), places, strict=True):
        controls.text_button(name, place, symbol, "muted", description)


def shade(controls: Controls, axes: Axes, xs: Point) -> None:
    canvas, left, right = controls.canvas, axes.x(xs[0]), axes.x(xs[1])
    box = Box(left, axes.box.top, max(right - left, 1), axes.box.height)
    canvas.rectangle(box, canvas.style("muted", 1, fill="muted", tint=0.12), 3)
