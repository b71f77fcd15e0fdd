"""Any problem on a chain, by pulling a string taut through a tube.

Plot the running sum of w x - linear against the running sum of w. Above edge j hang a gate from
lower[j] to upper[j], and after the last point a gate of no width. The fit is the slope of the
shortest string through the gates, and the string's height within a gate is that edge's dual.

The string is final up to its apex. From there a funnel opens: the ceiling is the convex hull of
the gates' tops, the floor the concave hull of their bottoms. Each new gate extends both. Where
that makes them cross, the string bends round the nearer corner, which becomes the apex. A segment
enters and leaves each hull once, so time is O(n).

The hulls' slopes are the knots of Johnson's dynamic programme. Keeping segments instead of knots
keeps bounds apart from data, so a huge bound or a heavy weight cannot wash the data out.
"""

from typing import NamedTuple, TypeAlias

import numpy as np

from solver._algorithms.jit import SLICE, at, inline, kernel
from solver._algorithms.pieces import DOWN, UP, Points, fill, settle
from solver._base.arrays import Floats, OneOrEach
from solver._base.progress import checkpoint

# Subtraction loses digits, so a chord is summed afresh once it has shed this many times its weight.
MAX_SHED = 16


class Segment(NamedTuple):
    """A straight stretch of string, over the points before `stop`."""

    anchor: float
    weight: float
    moment: float  # sum(w * (x - anchor) - linear)
    entry: float  # the dual at its left end
    leaving: float  # and at its right end
    stop: float


class Hull(NamedTuple):
    """The segments in rows first:end of a table, each a step `step` in slope from the last."""

    step: float
    first: int
    end: int


# The points, and the bottom and top of each gate.
Tube: TypeAlias = tuple[Points, OneOrEach, OneOrEach]
# The first point not yet fitted, the step into it, and the weight that the chord has shed since it
# was last summed afresh.
Apex: TypeAlias = tuple[int, float, float]
# The apex, the last gate's top and bottom, and each hull's rows.
Funnel: TypeAlias = tuple[Apex, float, float, tuple[int, int], tuple[int, int]]


def pull_taut(tube: Tube, apex: int, step: float, fit: Floats) -> None:
    """Fill in fit[apex:], which the fit so far, if there is any, enters by a step `step`."""
    n, (_, lower, upper) = fit.size, tube
    # Rows that a hull never reaches take up no memory.
    tops, bottoms = np.empty((n - apex, 6)), np.empty((n - apex, 6))
    dual = 0.0 if apex == 0 else at(upper if step == UP else lower, apex - 1)
    funnel = (apex, step, 0.0), dual, dual, (0, 0), (0, 0)
    for start in range(apex, n, SLICE):
        checkpoint(start / n)
        gates = start, min(start + SLICE, n)
        funnel = _pass_gates(tube, fit, tops, bottoms, gates, funnel)


@kernel
def _pass_gates(
    tube: Tube, fit: Floats, tops: Floats, bottoms: Floats, gates: tuple[int, int], funnel: Funnel
) -> Funnel:
    """Extend the funnel through a range of gates, and after the last of all finish the fit."""
    points, lower, upper = tube
    n, (x, weights, linear) = fit.size, points
    apex, top, bottom, top_rows, bottom_rows = funnel
    ceiling, floor = Hull(UP, *top_rows), Hull(DOWN, *bottom_rows)
    for i in range(gates[0], gates[1]):
        point = Segment(at(x, i), at(weights, i), -at(linear, i), 0.0, 0.0, i + 1.0)
        last_top, last_bottom = top, bottom
        top, bottom = (at(upper, i), at(lower, i)) if i < n - 1 else (0.0, 0.0)
        ceiling = _extend(tops, ceiling, _between(point, last_top, top))
        floor = _extend(bottoms, floor, _between(point, last_bottom, bottom))

        # The hulls can cross only once one of them has straightened into a single chord.
        if floor.end - floor.first == 1:
            ceiling, apex = _bend(points, fit, tops, ceiling, bottoms, floor.first, apex)
        elif ceiling.end - ceiling.first == 1:
            floor, apex = _bend(points, fit, bottoms, floor, tops, ceiling.first, apex)

        # A gate wholly below or above the apex, with no weight between, makes the string vertical.
        if point.weight == 0:
            high, low = _load(tops, ceiling.first), _load(bottoms, floor.first)
            sinks = high.weight == 0 and _rise(high, 0.0) < 0
            if sinks or (low.weight == 0 and _rise(low, 0.0) > 0):
                fill(fit, apex[0], i + 1, -np.inf if sinks else np.inf)
                apex = i + 1, UP if sinks else DOWN, apex[2]
                top = bottom = top if sinks else bottom
                ceiling, floor = Hull(UP, 0, 0), Hull(DOWN, 0, 0)
    start, step, _ = apex
    if start < gates[1] == n:
        settle(points, -_load(bottoms, floor.first).entry, step, start, n, fit)
    return apex, top, bottom, (ceiling.first, ceiling.end), (floor.first, floor.end)


@inline
def _bend(
    points: Points, fit: Floats, table: Floats, hull: Hull, other: Floats, row: int, apex: Apex
) -> tuple[Hull, Apex]:
    """Move the apex along the hull, settling a piece for each corner that a chord cuts.

    The chord is the given row of the other hull's table. Returns the hull and apex that are left.
    """
    start, step, shed = apex
    chord, first = _load(other, row), hull.first
    while hull.end - first > 1:
        piece, ahead = _load(table, first), chord
        if hull.end - first == 2:
            # What follows may have no weight, and then rounding in the chord would invent a corner.
            ahead = _between(_load(table, first + 1), piece.leaving, chord.leaving)
        if not hull.step * _turn(piece, ahead) > 0:
            break
        settle(points, piece.leaving - piece.entry, step, start, int(piece.stop), fit)
        first, start, step, shed = first + 1, int(piece.stop), hull.step, shed + piece.weight
        if hull.end - first > 1 and shed < MAX_SHED * (chord.weight - piece.weight):
            rest = _without(chord, piece)
        else:
            rest, shed = _load(table, first), 0.0
            for later in range(first + 1, hull.end):
                rest = _join(rest, _load(table, later))
        chord = _between(rest, piece.leaving, chord.leaving)
    _store(other, row, chord)
    return _rewind(table, Hull(hull.step, first, hull.end)), (start, step, shed)


@inline
def _extend(table: Floats, hull: Hull, segment: Segment) -> Hull:
    """Append a segment, first joining to it those that would bend the hull the wrong way."""
    end = hull.end
    while end > hull.first and not hull.step * _turn(_load(table, end - 1), segment) > 0:
        end -= 1
        segment = _join(_load(table, end), segment)
    _store(table, end, segment)
    return Hull(hull.step, hull.first, end + 1)


@inline
def _rewind(table: Floats, hull: Hull) -> Hull:
    """Move a hull that has crept far down its table back to the start, to stay in the cache."""
    size = hull.end - hull.first
    if hull.first < 256 + 4 * size:
        return hull
    for row in range(size):
        _store(table, row, _load(table, hull.first + row))
    return Hull(hull.step, 0, size)


@inline
def _between(segment: Segment, entry: float, leaving: float) -> Segment:
    """The same points, strung between other duals."""
    return Segment(segment.anchor, segment.weight, segment.moment, entry, leaving, segment.stop)


@inline
def _rise(segment: Segment, datum: float) -> float:
    """The segment's weight times the excess of its slope over `datum`."""
    lift = segment.leaving - segment.entry
    return segment.moment + segment.weight * (segment.anchor - datum) + lift


@inline
def _turn(left: Segment, right: Segment) -> float:
    """Positive if `right` is the steeper. NaN, from an infinite gate, counts as no bend."""
    return _rise(right, left.anchor) * left.weight - _rise(left, left.anchor) * right.weight


@inline
def _join(left: Segment, right: Segment) -> Segment:
    heavy, light = (left, right) if left.weight >= right.weight else (right, left)
    moment = heavy.moment + light.moment + light.weight * (light.anchor - heavy.anchor)
    weight = left.weight + right.weight
    return Segment(heavy.anchor, weight, moment, left.entry, right.leaving, right.stop)


@inline
def _without(whole: Segment, part: Segment) -> Segment:
    """The points of `whole` that are not in `part`, with the duals of `whole`."""
    negative = Segment(part.anchor, -part.weight, -part.moment, 0.0, whole.leaving, whole.stop)
    return _join(whole, negative)


@inline
def _load(table: Floats, index: int) -> Segment:
    k = np.uint64(index)
    return Segment(table[k, 0], table[k, 1], table[k, 2], table[k, 3], table[k, 4], table[k, 5])


@inline
def _store(table: Floats, index: int, segment: Segment) -> None:
    k = np.uint64(index)
    table[k, 0], table[k, 1], table[k, 2], table[k, 3], table[k, 4], table[k, 5] = segment
