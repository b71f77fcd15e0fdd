"""Isotonic regression, by pooling adjacent violators.

Neighbouring blocks whose means are out of order belong to one piece, and may be pooled in any
order. The textbook order keeps a stack, and on noisy data mispredicts a branch at most points. So
the data are taken in chunks, and thinned twice before they are stacked:

1. A stretch whose running mean stays above some pivot until its last point is one block. With the
   chunk's mean as the pivot, noise leaves about sqrt(size) such excursions.
2. Sweeps without branches pool all the violators among those blocks at once.

Time is O(n).
"""

from typing import TypeAlias

import numpy as np

from solver._algorithms.jit import add, at, inline, kernel, larger
from solver._algorithms.pieces import settle, sums
from solver._base.arrays import Floats, OneOrEach

# x, its weights, and the way of the steps. The fit of step * x increases.
Data: TypeAlias = tuple[Floats, OneOrEach, float]

TOTAL, WEIGHT, START = range(3)  # the columns of a table of blocks
FORWARD, BACKWARD = 1, -1
# An excursion that is far enough ahead of the pivot takes this many points at once.
STRIDE = 32


@kernel
def pool(x: Floats, weights: OneOrEach, step: float, fit: Floats) -> None:
    """Fill in the nearest fit whose steps all go the way of `step`, which is UP or DOWN."""
    if _copy_if_ordered(x, weights, step, fit):
        return
    n = x.size
    # Long enough to have few excursions, and short enough for noise to outweigh the trend.
    chunk = 128 + int(5 * np.sqrt(n))
    blocks = np.empty((n + 1, 3))
    depth = 0  # blocks[:depth] is the stack, whose means increase
    for start in range(0, n, chunk):
        depth = _push_chunk((x, weights, step), start, min(start + chunk, n), blocks, depth)

    start = 0
    for k in range(1, depth + 1):
        stop = int(_get(blocks, k)[START]) if k < depth else n
        while stop < n and at(weights, stop) == 0:
            stop += 1
        settle((x, weights, 0.0), 0.0, step, start, stop, fit)
        start = stop


@inline
def _copy_if_ordered(x: Floats, weights: OneOrEach, step: float, fit: Floats) -> bool:
    previous = -np.inf
    for i in range(x.size):
        if step * x[i] < previous or at(weights, i) == 0:
            return False
        previous, fit[i] = step * x[i], x[i]
    return True


@inline
def _push_chunk(data: Data, start: int, stop: int, blocks: Floats, depth: int) -> int:
    """Push the points start:stop onto the stack. Returns its new depth."""
    x, weights, step = data
    weight, total = sums((x, weights, 0.0), 0.0, start, stop)
    pivot = step * total / weight
    # Excursions from the left end where the running sum is least. The rest are found from the
    # right, and laid out from the top of the free rows down.
    top = depth + stop - start
    end, turn, _, _ = _excursions(data, pivot, start, stop, FORWARD, blocks, depth)
    first, _, total, weight = _excursions(data, pivot, stop - 1, turn - 1, BACKWARD, blocks, top)
    _put(blocks, first, total, weight, turn)  # What neither side closed has the pivot as its mean.
    depth = _stack(blocks, depth, depth, end)
    return _stack(blocks, depth, first if weight > 0 else first + 1, top + 1)


@inline
def _excursions(
    data: Data, pivot: float, start: int, stop: int, way: int, blocks: Floats, row: int
) -> tuple[int, int, float, float]:
    """Walk from start to stop, closing a block each time its mean passes the pivot.

    Returns the next free row, and the first point, total and weight of the block left open.
    """
    x, weights, step = data
    total = weight = 0.0
    i = start
    while i != stop:
        goal = i + way * min(STRIDE, abs(stop - i))
        if goal != stop:
            first = min(i, goal + 1)
            more_total, more_weight, setback = _survey(data, pivot, first, way)
            if way * (total - pivot * weight) >= setback:
                i, total, weight = goal, total + more_total, weight + more_weight
        while i != goal:
            total += step * at(weights, i) * at(x, i)
            weight += at(weights, i)
            if way * total < way * pivot * weight:
                _put(blocks, row, total, weight, min(start, i))
                row, start, total, weight = row + way, i + way, 0.0, 0.0
            i += way
    return row, start, total, weight


@inline
def _survey(data: Data, pivot: float, first: int, way: int) -> tuple[float, float, float]:
    """A stride's total and weight, and the most that it can take from an excursion's lead."""
    x, weights, step = data
    total = weight = setback = 0.0
    for i in range(first, first + STRIDE):
        value = step * at(x, i)
        total, weight = add(total, at(weights, i) * value), add(weight, at(weights, i))
        setback = add(setback, at(weights, i) * larger(way * (pivot - value), 0.0))
    return total, weight, setback


@inline
def _stack(blocks: Floats, depth: int, first: int, end: int) -> int:
    """Push blocks[first:end] onto the stack below them. Returns its new depth."""
    while end - first > 8:
        before, end = end, _sweep(blocks, first, end)
        if 4 * (end - first) > 3 * (before - first):  # Sweeps must shrink, to take linear time.
            break
    for k in range(first, end):
        total, weight, start = _get(blocks, k)
        while depth > 0:
            left_total, left_weight, left_start = _get(blocks, depth - 1)
            if left_total * weight < total * left_weight:
                break
            total, weight, start = left_total + total, left_weight + weight, left_start
            depth -= 1
        _put(blocks, depth, total, weight, start)
        depth += 1
    return depth


@inline
def _sweep(blocks: Floats, first: int, end: int) -> int:
    """Pool every run of violators in blocks[first:end], in place. Returns the new end."""
    last = first
    run_total, run_weight, run_start = left_total, left_weight, _ = _get(blocks, first)
    for k in range(first + 1, end):
        total, weight, start = _get(blocks, k)
        in_order = left_total * weight < total * left_weight
        last += in_order
        run_total = total if in_order else run_total + total
        run_weight = weight if in_order else run_weight + weight
        run_start = start if in_order else run_start
        _put(blocks, last, run_total, run_weight, run_start)
        left_total, left_weight = total, weight
    return last + 1


@inline
def _get(blocks: Floats, index: int) -> tuple[float, float, float]:
    k = np.uint64(index)
    return blocks[k, TOTAL], blocks[k, WEIGHT], blocks[k, START]


@inline
def _put(blocks: Floats, index: int, total: float, weight: float, start: float) -> None:
    k = np.uint64(index)
    blocks[k, TOTAL], blocks[k, WEIGHT], blocks[k, START] = total, weight, start
