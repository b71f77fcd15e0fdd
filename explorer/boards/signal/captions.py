"""What a signal's picture shows, in words."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

import solver as sv
from explorer.boards.signal.panels import DrawContext
from explorer.data.series import Series
from explorer.drawing.plot import moment
from explorer.words import count, listed, number

MOST_LISTED = 3
# Measuring the gap takes several times as long as the fit, so on more points it waits for release.
MOST_FOR_A_LIVE_GAP = 20_000


class Summary(NamedTuple):
    """What a view reports of the picture that it drew."""

    caption: str
    fit: sv.Fit | None = None
    solves: int = 0
    steps: int = 0
    facts: Mapping[str, float] = {}


def place(series: Series, position: float) -> str:
    return moment(position) if series.dates else number(position, 7)


def shape(context: DrawContext, fit: sv.Fit) -> str:
    series = context.series
    if context.choice.pointwise:
        zeros = int((fit.natural == 0).sum())
        return f"θ is exactly 0 at {zeros:,} of {count(fit.mean.size, 'point')}."
    if not context.choice.steps:
        return f"The fit has {count(fit.pieces - 1, 'knot')}."
    if fit.pieces == 1:
        return f"The fit is flat, at {number(float(fit.mean[0]))}."
    if fit.pieces > MOST_LISTED + 1:
        return f"The fit has {count(fit.pieces, 'flat piece')}."
    firsts = np.searchsorted(series.positions, fit.knots).tolist()
    rises = [fit.mean[row] > fit.mean[row - 1] for row in firsts]
    places = listed([place(series, float(series.positions[row - 1])) for row in firsts])
    noun = "rise" if all(rises) else "jump" if any(rises) else "drop"
    return f"The fit has {count(len(firsts), noun)}, after {places}."


def figures(context: DrawContext, summary: Summary) -> str:
    if summary.fit is None:
        return ""
    fit = summary.fit
    waits = context.viewport.dragging and fit.mean.size > MOST_FOR_A_LIVE_GAP
    gap = "…" if waits else number(fit.gap, 1)
    parts = [count(fit.pieces, "piece")] if not context.choice.pointwise else []
    return " · ".join([*parts, f"df {fit.df:,}", f"gap {gap}", count(summary.solves, "solve")])
