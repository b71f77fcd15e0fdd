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
    apex: int,
    apex_side: float,
) -> None:
    """Fill in fit[apex:], given the side of the gate before it that the string touches."""
    n = x.size
    # Each hull is rows first:end. Rows that a hull never reaches cost no memory.
    ceiling, floor = np.empty((n - apex, 6)), np.empty((n - apex, 6))
    ceiling_first = ceiling_end = floor_first = floor_end = 0
    top = bottom = 0.0 if apex == 0 else at(upper if apex_side == CEILING else lower, apex - 1)
    shed = 0.0  # weight taken off a chord by subtraction since it was last summed
    for i in range(apex, n):
        datum, weight, moment, stop = at(x, i), at(weights, i), -at(pull, i), i + 1.0
        high = Segment(datum, weight, moment, top, at(upper, i) if stop < n else 0.0, stop)
        low = Segment(datum, weight, moment, bottom, at(lower, i) if stop < n else 0.0, stop)
        top, bottom = high.exit, low.exit
        ceiling_end = _extend(ceiling, ceiling_first, ceiling_end, high, CEILING)
        floor_end = _extend(floor, floor_first, floor_end, low, FLOOR)

        # The hulls can cross only once one of them has straightened into a single chord.
        if floor_end - floor_first == 1:
            chord = _load(floor, floor_first)
            while _crosses(ceiling, ceiling_first, ceiling_end, chord, CEILING):
                apex = _settle(x, weights, pull, fit, apex, apex_side, _load(ceiling, ceiling_first))
                chord, shed = _shorten(ceiling, ceiling_first, ceiling_end, chord, shed)
                ceiling_first, apex_side = ceiling_first + 1, CEILING
            _store(floor, 0, chord)
            floor_first, floor_end = 0, 1
            ceiling_first, ceiling_end = _rewind(ceiling, ceiling_first, ceiling_end)
        elif ceiling_end - ceiling_first == 1:
            chord = _load(ceiling, ceiling_first)
            while _crosses(floor, floor_first, floor_end, chord, FLOOR):
                apex = _settle(x, weights, pull, fit, apex, apex_side, _load(floor, floor_first))
                chord, shed = _shorten(floor, floor_first, floor_end, chord, shed)
                floor_first, apex_side = floor_first + 1, FLOOR
            _store(ceiling, 0, chord)
            ceiling_first, ceiling_end = 0, 1
            floor_first, floor_end = _rewind(floor, floor_first, floor_end)

        # A gate wholly below or above the apex, with no weight between, makes the string vertical.
        if weight == 0:
            high, low = _load(ceiling, ceiling_first), _load(floor, floor_first)
            sinks = high.weight == 0 and _rise(high, 0.0) < 0
            if sinks or (low.weight == 0 and _rise(low, 0.0) > 0):
                fit[apex : i + 1] = -np.inf if sinks else np.inf
                apex, apex_side = i + 1, CEILING if sinks else FLOOR
                top = bottom = top if sinks else bottom
                ceiling_first = ceiling_end = floor_first = floor_end = 0
    if apex < n:
        last = Segment(0.0, 0.0, 0.0, _load(floor, floor_first).entry, 0.0, float(n))
        _settle(x, weights, pull, fit, apex, apex_side, last)


@kernel
def _crosses(hull: Floats, first: int, end: int, chord: Segment, side: float) -> bool:
    if end - first < 2:
        return False
    ahead = chord if end - first > 2 else _between(_load(hull, first + 1), _load(hull, first).exit, chord.exit)
    return side * _turn(_load(hull, first), ahead) > 0


@kernel
def _between(s: Segment, entry: float, exit: float) -> Segment:
    return Segment(s.anchor, s.weight, s.moment, entry, exit, s.stop)


@kernel
def _shorten(hull: Floats, first: int, end: int, chord: Segment, shed: float) -> tuple[Segment, float]:
    piece = _load(hull, first)
    shed += piece.weight
    if shed < 16 * (chord.weight - piece.weight):
        rest = _join(chord, Segment(piece.anchor, -piece.weight, -piece.moment, 0.0, 0.0, chord.stop))
    else:
        rest, shed = _load(hull, first + 1), 0.0
        for k in range(first + 2, end):
            rest = _join(rest, _load(hull, k))
    return _between(rest, piece.exit, chord.exit), shed


@kernel
def _rewind(hull: Floats, first: int, end: int) -> tuple[int, int]:
    if first < 256 + 4 * (end - first):
        return first, end
    for k in range(first, end):
        _store(hull, k - first, _load(hull, k))
    return 0, end - first


@kernel
def _settle(
    x: Floats,
    weights: float | Floats,
    pull: float | Floats,
    fit: Floats,
    start: int,
    side: float,
    piece: Segment,
) -> int:
    stop = int(piece.stop)
    anchor, weight, moment = summarise(x, weights, pull, start, stop)
    moment += piece.exit - piece.entry
    value = level(anchor, weight, moment)
    if start > 0 and (side * value < side * at(fit, start - 1) or weight == moment == 0):
        value = at(fit, start - 1)
    for i in range(start, stop):
        fit[np.uint64(i)] = value
    return stop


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
