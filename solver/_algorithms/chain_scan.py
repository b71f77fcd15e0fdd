"""The unweighted fused lasso, by scanning for one piece at a time.

A piece that starts at a known dual and has value v reaches the dual sum(v - x) further on, which
must stay within the bounds. So each point scanned puts a ceiling and a floor on v. When the lowest
ceiling falls below the highest floor, the piece ends at whichever was set first, and the scan
starts again from there.

On noisy data each point is scanned two or three times, with no branch to mispredict. The worst
case is O(n^2), so the scan gives up once it passes a linear budget.

After Condat's direct algorithm.
"""

import numpy as np

from solver._algorithms.jit import at, inline, kernel, larger
from solver._algorithms.pieces import DOWN, UP, after, fill, level
from solver._base.arrays import Floats

# The budget, in points scanned: so many for each point of the data, and more for each one fitted.
SCANS_PER_POINT, SCANS_PER_FITTED = 3, 16
# After this many more points scanned than noise accounts for, the data may be on a smooth slope.
MAX_EXTRA_SCANS = 64
# Pieces up to this long are written as that many values, so that no loop's end is mispredicted.
SHORT_PIECE = 16
# Longer pieces are scanned this many points at a time. LLVM would not vectorise a shorter loop.
BLOCK = 32


@kernel
def scan(x: Floats, lower: float, upper: float, fit: Floats) -> tuple[int, float]:
    """Fill in as much of the fit as the budget allows. Returns how much, and the next step."""
    n = x.size
    middle, reach = (upper + lower) / 2, 1.5 * (upper - lower)
    start, step, entry, previous = 0, 0.0, 0.0, 0.0
    scanned = extra_scans = 0
    while start < n and scanned <= SCANS_PER_POINT * n + SCANS_PER_FITTED * start:
        anchor = at(x, start)

        # A point this far from the next is a piece by itself, as most are under a light penalty.
        if start < n - 2:
            jump = at(x, start + 1) - anchor
            leaving = upper if jump > 0 else lower
            value = anchor + (leaving - entry)
            if abs(jump + entry - middle) > reach and step * value >= step * previous:
                previous = fit[np.uint64(start)] = value
                start, step, entry = start + 1, np.copysign(1.0, jump), leaving
                continue

        stop, next_step, seen = _find_piece(x, start, lower - entry, upper - entry, -entry, fit)
        leaving = 0.0 if stop == n else upper if next_step == UP else lower
        moment = at(fit, stop - 1) + (leaving - entry)
        previous = after(previous, step, level(anchor, stop - start, moment))
        if stop - start <= SHORT_PIECE <= n - start:
            fill(fit, start, start + SHORT_PIECE, previous)
        else:
            fill(fit, start, stop, previous)
        scanned += seen - start
        extra_scans = max(extra_scans + (seen - stop) - 2 * (stop - start), 0)
        start, step, entry = stop, next_step, leaving

        if extra_scans > MAX_EXTRA_SCANS:
            start = _follow_slope(x, start, step, upper - lower, abs(entry), previous, fit)
            previous, extra_scans = at(fit, start - 1), 0
    return start, step


@inline
def _find_piece(
    x: Floats, start: int, least: float, most: float, last: float, moments: Floats
) -> tuple[int, float, int]:
    """Where the piece stops, the step that follows it, and how far the scan had to look.

    From `start` the dual may grow by between `least` and `most`, and by `last` at the chain's end.
    Values are measured from x[start], and the running sums about it are left in `moments`.
    """
    end = x.size - 1
    moments[np.uint64(start)] = 0.0
    if start == end:
        return end + 1, 0.0, end
    anchor, moment, count = at(x, start), 0.0, 1.0
    ceiling, floor = most, least
    ceiling_at = floor_at = start
    first, stop = start + 1, min(start + BLOCK, end)
    while True:
        for i in range(first, stop):
            moment += at(x, i) - anchor
            moments[np.uint64(i)] = moment
            count += 1
            high, low = _limits(moment, count, least, most)
            # Written this way round, each choice compiles to one instruction and no branch.
            ceiling_at = ceiling_at if ceiling < high else i
            ceiling = ceiling if ceiling < high else high
            floor_at = floor_at if floor > low else i
            floor = floor if floor > low else low
            if ceiling < floor:
                return min(ceiling_at, floor_at) + 1, np.copysign(1.0, floor_at - ceiling_at), i
        if stop == end:
            break
        first, ceiling, ceiling_at, floor, floor_at = _skim(
            x, start, least, most, ceiling, ceiling_at, floor, floor_at, moments
        )
        moment, count, stop = at(moments, first - 1), float(first - start), end
    moments[end] = moment + (x[end] - anchor)
    value = (moments[end] + last) / (count + 1)
    if value < floor:
        return floor_at + 1, DOWN, end
    if value > ceiling:
        return ceiling_at + 1, UP, end
    return end + 1, 0.0, end


@inline
def _skim(
    x: Floats,
    start: int,
    least: float,
    most: float,
    ceiling: float,
    ceiling_at: int,
    floor: float,
    floor_at: int,
    moments: Floats,
) -> tuple[int, float, int, float, int]:
    """Pass a piece's second and later blocks whole, for as long as its limits do not cross.

    Within a block only the extremes matter, and those are found several points at a time. Returns
    the first point not passed, and each limit with the point that set it.
    """
    anchor, first = at(x, start), start + BLOCK
    moment = at(moments, first - 1)
    while first + BLOCK < x.size:
        for i in range(first, first + BLOCK, 2):
            # In pairs, so that each sum waits for half as many before it.
            own = at(x, i) - anchor
            moments[np.uint64(i)] = moment + own
            moment += own + (at(x, i + 1) - anchor)
            moments[np.uint64(i + 1)] = moment
        lowest, highest = np.inf, -np.inf
        for i in range(first, first + BLOCK):
            high, low = _limits(at(moments, i), i - start + 1, least, most)
            lowest, highest = -larger(-lowest, -high), larger(highest, low)
        if min(ceiling, lowest) < max(floor, highest):
            break
        first += BLOCK
        ceiling_at = ceiling_at if ceiling < lowest else first - 1
        floor_at = floor_at if floor > highest else first - 1
        ceiling, floor = min(ceiling, lowest), max(floor, highest)
    while _limits(at(moments, ceiling_at), ceiling_at - start + 1, least, most)[0] != ceiling:
        ceiling_at -= 1
    while _limits(at(moments, floor_at), floor_at - start + 1, least, most)[1] != floor:
        floor_at -= 1
    return first, ceiling, ceiling_at, floor, floor_at


@inline
def _limits(moment: float, count: float, least: float, most: float) -> tuple[float, float]:
    """The ceiling and the floor that one point puts on its piece's value."""
    share = 1 / count
    return (moment + most) * share, (moment + least) * share


@inline
def _follow_slope(
    x: Floats, start: int, step: float, width: float, last: float, previous: float, fit: Floats
) -> int:
    """Copy the data for as long as the fit keeps to them, as it does on a smooth slope.

    After a step up, a point keeps its value if the data that follow enclose more area above it
    than the dual can absorb before any falls below it. One window serves all such points in turn,
    where the scan would look through it afresh for each. Returns the first point left unfitted.
    """
    end = x.size - 1
    ahead = start
    area = 0.0  # between the data and x[start], up to `ahead`
    dip = np.inf  # the lowest point up to `ahead` that is below the one before it
    while True:
        height = step * at(x, start)
        while area <= width and ahead < end and dip >= height:
            ahead += 1
            reached = step * at(x, ahead)
            area += reached - height
            if reached < step * at(x, ahead - 1):
                dip = min(dip, reached)
        if dip < height or start == ahead or area <= (width if ahead < end else last):
            return start
        fit[np.uint64(start)] = after(previous, step, at(x, start))
        area -= (step * at(x, start + 1) - height) * (ahead - start)
        start += 1
