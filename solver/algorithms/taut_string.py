"""Any problem on a chain, by pulling a string taut through a tube.

Plot the running sum of w x - pull against the running sum of w. Above edge j hang a gate from
lower[j] to upper[j], and after the last point a gate of no width. The fit is the slope of the
shortest string through the gates, and the string's height within a gate is that edge's dual.

The string is final up to its apex. From there a funnel opens: the ceiling is the convex hull of
the gates' tops, the floor the concave hull of their bottoms. Each new gate extends both. Where
that makes them cross, the string bends round the nearer corner, which becomes the apex. A segment
enters and leaves each hull once, so time is O(n).

The hulls' slopes are the knots of Johnson's dynamic programme. Keeping segments instead of knots
keeps bounds apart from data, so a huge bound or a heavy weight cannot wash the data out.

Davies and Kovac (2001), "Local extremes, runs, strings and multiresolution".
Johnson (2013), "A dynamic programming algorithm for the fused lasso and L0-segmentation".
"""

from typing import NamedTuple

import numpy as np

from solver.algorithms.jit import at, kernel
from solver.algorithms.pieces import level, summarise
from solver.arrays import Floats

CEILING, FLOOR = 1.0, -1.0


class Segment(NamedTuple):
    """A straight stretch of string, over the points before `stop`."""

    anchor: float
    weight: float
    moment: float  # sum(w * (x - anchor) - pull)
    entry: float  # the dual at its left end
    exit: float  # and at its right end
    stop: float


@kernel
def pull_taut(
    x: Floats,
    weights: float | Floats,
    lower: float | Floats,
    upper: float | Floats,
    pull: float | Floats,
    fit: Floats,
) -> None:
    n = x.size
    ceiling, floor = np.empty((n, 6)), np.empty((n, 6))
    ceiling_first = ceiling_end = floor_first = floor_end = 0
    apex, apex_side = 0, 0.0
    top = bottom = 0.0
    for i in range(n):
        last_top, last_bottom = top, bottom
        top, bottom = (at(upper, i), at(lower, i)) if i < n - 1 else (0.0, 0.0)
        s = Segment(at(x, i), at(weights, i), -at(pull, i), last_top, top, i + 1.0)
        ceiling_end = _extend(ceiling, ceiling_first, ceiling_end, s, CEILING)
        s = Segment(at(x, i), at(weights, i), -at(pull, i), last_bottom, bottom, i + 1.0)
        floor_end = _extend(floor, floor_first, floor_end, s, FLOOR)
        while True:
            high, low = _load(ceiling, ceiling_first), _load(floor, floor_first)
            if high.stop == low.stop or not _turn(low, high) < 0:
                break
            side = CEILING if high.stop < low.stop else FLOOR
            piece = high if side == CEILING else low
            _settle(x, weights, pull, apex, piece, apex_side, fit)
            apex, apex_side = int(piece.stop), side
            a, w, m = summarise(x, weights, pull, apex, i + 1)
            if side == CEILING:
                ceiling_first += 1
                _store(floor, floor_first, Segment(a, w, m, piece.exit, bottom, i + 1.0))
            else:
                floor_first += 1
                _store(ceiling, ceiling_first, Segment(a, w, m, piece.exit, top, i + 1.0))
        sinks = high.weight == 0 and _rise(high, 0.0) < 0
        soars = low.weight == 0 and _rise(low, 0.0) > 0
        if sinks or soars or i == n - 1:
            piece = high if sinks else low
            piece = Segment(0.0, 0.0, 0.0, piece.entry, top if sinks else bottom, i + 1.0)
            _settle(x, weights, pull, apex, piece, apex_side, fit)
            apex, apex_side = i + 1, CEILING if sinks else FLOOR
            top = bottom = piece.exit
            ceiling_first = ceiling_end = floor_first = floor_end = 0


@kernel
def _settle(
    x: Floats,
    weights: float | Floats,
    pull: float | Floats,
    start: int,
    piece: Segment,
    side: float,
    fit: Floats,
) -> None:
    stop = int(piece.stop)
    anchor, weight, moment = summarise(x, weights, pull, start, stop)
    moment += piece.exit - piece.entry
    value = level(anchor, weight, moment)
    if start > 0 and (side * value < side * fit[start - 1] or weight == moment == 0):
        value = fit[start - 1]
    for i in range(start, stop):
        fit[i] = value


@kernel
def _extend(hull: Floats, first: int, end: int, segment: Segment, side: float) -> int:
    """Append a segment to hull[first:end], pooling until it bends the right way; the new end."""
    while end > first and not side * _turn(_load(hull, end - 1), segment) > 0:
        end -= 1
        segment = _join(_load(hull, end), segment)
    _store(hull, end, segment)
    return end + 1


@kernel
def _rise(segment: Segment, datum: float) -> float:
    """The segment's weight times the excess of its slope over `datum`."""
    lift = segment.exit - segment.entry
    return segment.moment + segment.weight * (segment.anchor - datum) + lift


@kernel
def _turn(left: Segment, right: Segment) -> float:
    """Positive if `right` is the steeper. NaN, from an infinite gate, counts as no bend."""
    return _rise(right, left.anchor) * left.weight - _rise(left, left.anchor) * right.weight


@kernel
def _join(left: Segment, right: Segment) -> Segment:
    heavy, light = (left, right) if left.weight >= right.weight else (right, left)
    moment = heavy.moment + light.moment + light.weight * (light.anchor - heavy.anchor)
    weight = left.weight + right.weight
    return Segment(heavy.anchor, weight, moment, left.entry, right.exit, right.stop)


@kernel
def _load(hull: Floats, index: int) -> Segment:
    k = np.uint64(index)
    return Segment(hull[k, 0], hull[k, 1], hull[k, 2], hull[k, 3], hull[k, 4], hull[k, 5])


@kernel
def _store(hull: Floats, index: int, segment: Segment) -> None:
    k = np.uint64(index)
    hull[k, 0], hull[k, 1], hull[k, 2], hull[k, 3], hull[k, 4], hull[k, 5] = segment
