"""Dragging one point, and sketching over many."""

import math
from itertools import pairwise
from typing import Any

import numpy as np

from explorer.arrays import Point
from explorer.boards.core.board import Event, clamp
from explorer.boards.signal.families import compared_families
from explorer.boards.signal.sources import kind_of_data
from explorer.boards.signal.state import MAX_EDITS, Signal
from explorer.boards.signal.zooming import window
from explorer.catalogue import FAMILIES
from explorer.data.series import Series
from solver import RefusalError

# A stroke that strays sideways by less than this share of the axis moves one point.
WOBBLE = 0.025


def cursor_of(signal: Signal, series: Series) -> int:
    """The chosen point if it is in view, and otherwise one near the middle."""
    low, high = window(signal, series)
    row = signal.cursor
    if row is not None and row < series.values.size and low <= series.positions[row] <= high:
        return row
    return series.nearest(0.4 * low + 0.6 * high)


def edit(signal: Signal, series: Series, event: Event) -> dict[str, Any]:
    """The fields that change."""
    edits, row = dict(signal.edits), cursor_of(signal, series)
    if event.kind == "delete":
        edits.pop(row, None)
        return {"edits": sorted(edits.items())}
    if event.arrow and event.arrow[0]:
        stride = event.arrow[0] * (1 if event.free else _stride(series, event))
        return {"cursor": int(clamp(row + stride, 0, series.values.size - 1))}

    low, high = window(signal, series)
    places = [place for place, _ in event.points]
    if event.target == "points" and max(places) - min(places) > WOBBLE * (high - low):
        moved = _sketched(series, event.points)
    else:
        row = series.nearest(places[0]) if event.target == "points" else row
        moved = {row: event.points[-1][1]} if len(set(event.points)) > 1 else {}
    families = {kind_of_data(signal), signal.family}
    if signal.view == "families":
        families.update(compared_families(signal))
    for index, value in moved.items():
        if series.weight(index):
            edits[index] = _as_datum(series, families, index, value)
    if len(edits) > MAX_EDITS:
        raise RefusalError(f"At most {MAX_EDITS:,} points can be edited by hand.")
    return {"edits": sorted(edits.items()), "cursor": next(reversed(moved), row)}


def value_step(signal: Signal, series: Series, row: int) -> float:
    """How far a key moves a point: never so little that snapping would undo it."""
    low, high = series.extent
    whole = any(FAMILIES[name].whole for name in (kind_of_data(signal), signal.family))
    return max((high - low) / 25 or 1.0, whole / (series.weight(row) or 1.0))


def _stride(series: Series, event: Event) -> int:
    """A key's move along the axis, in points."""
    spacing = (series.borders[-1] - series.borders[0]) / series.values.size
    return max(round(abs(event.points[-1][0] - event.points[0][0]) / spacing), 1)


def _sketched(series: Series, stroke: list[Point]) -> dict[int, float]:
    """The stroke's height at each point that it crossed; a later crossing wins."""
    moved = {series.nearest(stroke[0][0]): stroke[0][1]}
    ends = np.searchsorted(series.positions, [place for place, _ in stroke]).tolist()
    for ((x0, y0), (x1, y1)), rows in zip(pairwise(stroke), pairwise(ends), strict=True):
        for row in range(*sorted(rows))[: MAX_EDITS + 1]:
            moved[row] = y0 + (y1 - y0) * (float(series.positions[row]) - x0) / (x1 - x0)
        if len(moved) > MAX_EDITS:
            break
    return moved


def _as_datum(series: Series, families: set[str], row: int, value: float) -> float:
    low, high = series.extent
    # Finer than a pixel would only lengthen the link.
    value = round(value, 2 - math.floor(math.log10(high - low or abs(high) or 1.0) + 0.5))
    for name in sorted(families):
        value = FAMILIES[name].nearest_datum(value, series.weight(row))
    return value
