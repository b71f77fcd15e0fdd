"""The two plots that every view is made of: data with a fitted mean, and the natural parameter."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

import solver as sv
from explorer.boards.core.board import Viewport
from explorer.boards.shared.fitting import Problem
from explorer.boards.signal import zooming
from explorer.boards.signal.state import Signal
from explorer.catalogue import PENALTIES, PenaltyChoice
from explorer.data.series import Series
from explorer.drawing import Array, Axes, Box, Canvas, Controls, Point, padded, plot

MOST_MARKED_KNOTS = 40


@dataclass(frozen=True)
class DrawContext:
    signal: Signal
    series: Series
    problem: Problem
    before: Problem
    """From before the gesture, for axes that keep still."""
    viewport: Viewport
    controls: Controls
    xs: Point
    ys: Point
    """The range of the data."""

    @property
    def canvas(self) -> Canvas:
        return self.controls.canvas

    @property
    def choice(self) -> PenaltyChoice:
        return PENALTIES[self.signal.penalty]

    @property
    def observed(self) -> NDArray[np.bool_] | slice:
        """Picks out the rows that have a value."""
        return ~np.isnan(self.series.values) if self.series.missing else slice(None)

    def fits(self, family: str) -> tuple[sv.Fit, sv.Fit]:
        """Now, and before the gesture."""
        parameter = self.signal.parameter_of(family)
        return self.problem.solve(family, parameter), self.before.solve(family, parameter)

    def axes(self, box: Box, ys: Point, x_labels: bool = True) -> Axes:
        axes = Axes(plot.plot_area(self.canvas, box, x_labels), self.xs, ys)
        plot.frame(self.canvas, axes, x_labels=x_labels, dates=self.series.dates)
        return axes

    def curve(self, axes: Axes, values: Array, style: str, steps: bool | None = None) -> None:
        steps = self.choice.steps if steps is None else steps
        with self.canvas.clipped(axes.box.inset(top=-3, bottom=-3)):
            self.canvas.path(plot.curve_data(axes, self.series.positions, values, steps), style)

    def data_panel(self, box: Box, *fits: Array, x_labels: bool = True) -> Axes:
        """The data, on an axis with room for these fits, ready to be dragged."""
        low, high = self.ys
        for fit in fits:
            # Where a value is missing, a fit can run off to any height.
            least, most = _finite_range(fit[self.observed])
            low, high = min(low, least), max(high, most)
        axes, series = self.axes(box, padded(low, high, 0.08), x_labels), self.series
        with self.canvas.clipped(axes.box.inset(-3, -6, -3, -6)):
            plot.series(self.canvas, axes, series.positions, series.values, "data")
        name = "brush" if zooming.is_crowded(series, self.xs) else "points"
        self.controls.surface(name, axes, hover=self.signal.view not in ("pooling", "descent"))
        return axes

    def natural_panel(self, box: Box, fit: sv.Fit, before: sv.Fit) -> Axes:
        """Infinite values lie on rails past the ends of the axis."""
        canvas, theta = self.canvas, fit.natural
        low, high = _finite_range(before.natural)
        now = _finite_range(theta)
        if now[0] < low - 0.1 * (high - low) or now[1] > high + 0.1 * (high - low):
            low, high = min(low, now[0]), max(high, now[1])
        rails = [bool((theta == end).any()) for end in (np.inf, -np.inf)]
        area = plot.plot_area(canvas, box)
        gap = min(1.4 * canvas.em, area.height / 3)
        axes = Axes(
            area.inset(0, gap * rails[0], 0, gap * rails[1]), self.xs, padded(low, high, 0.15)
        )
        plot.frame(canvas, axes, dates=self.series.dates, floor=area.bottom)
        whole = Axes(area, self.xs, (axes.value(area.bottom), axes.value(area.top)))
        heights = axes.value(area.top + gap / 5), axes.value(area.bottom - gap / 5)
        for present, y, words in zip(rails, heights, ("+∞", "−∞"), strict=True):
            if present:
                ends = [whole.at((x, y)) for x in self.xs]
                canvas.line(ends, canvas.style("muted", 1, dash=3))
                canvas.text((area.left - 0.35 * canvas.em, whole.y(y)), words, "ink", "end")
        shown = np.nan_to_num(theta, posinf=heights[0], neginf=heights[1]) if any(rails) else theta
        self.curve(whole, shown, canvas.style("base", 3))
        return whole

    def changes(self, fit: sv.Fit) -> Array:
        """Where pieces meet, if that is in few enough places to mark."""
        if self.choice.pointwise or fit.pieces > MOST_MARKED_KNOTS + 1:
            return np.empty(0)
        knots = fit.knots
        if self.choice.steps:
            knots = self.series.borders[np.searchsorted(self.series.nodes, knots)]
        return knots[(knots > self.xs[0]) & (knots < self.xs[1])]

    def mark_changes(self, fit: sv.Fit, *panels: Axes) -> None:
        places = self.changes(fit).tolist()
        ends = [(a.x(x), y) for a in panels for x in places for y in (a.box.top, a.box.bottom)]
        self.canvas.segments(ends, self.canvas.style("muted", 1, dash=2, opacity=0.55))


def _finite_range(values: Array) -> Point:
    finite = values[np.isfinite(values)]
    return (float(finite.min()), float(finite.max())) if finite.size else (0.0, 0.0)
