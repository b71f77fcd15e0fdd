"""Isotonic regression, by pooling adjacent violators.

Neighbouring blocks whose means are out of order belong to one piece, and may be pooled in any
order. The textbook order keeps a stack, and on noisy data mispredicts a branch at most points. So
each chunk of data first has all its violators pooled at once, in a few sweeps without branches,
and only the survivors are stacked. Time is O(n).

Ayer, Brunk, Ewing, Reid and Silverman (1955), "An empirical distribution function for sampling
with incomplete information".
"""

import numpy as np

from solver.algorithms.jit import at, inline, kernel
from solver.algorithms.pieces import settle
from solver.arrays import Floats, Ints

CHUNK = 1024  # blocks that fit in the fastest cache
TOTAL, WEIGHT, START = range(3)  # the columns of a table of blocks


@kernel
def pool(x: Floats, weights: float | Floats, step: float, fit: Floats) -> None:
    """Fill in the nearest fit whose steps all go the way of `step`, which is UP or DOWN."""
    n = x.size
    if _copy_if_ordered(x, weights, step, fit):
        return
    blocks = np.empty((n + 1, 3))
    depth = 0  # blocks[:depth] is the stack, whose means increase
    for chunk in range(0, n, CHUNK):
        end = depth
        for i in range(chunk, min(chunk + CHUNK, n)):
            _put(blocks, end, step * at(weights, i) * at(x, i), at(weights, i), i)
            end += at(weights, i) > 0  # A missing point stays with the block before it.
        while end - depth > 8:
            before, end = end, _sweep(blocks, depth, end)
            if 4 * (end - depth) > 3 * (before - depth):
                break
        depth = _stack(blocks, depth, end)
    blocks[0, START], blocks[depth, START] = 0, n
    for k in range(depth):
        settle(x, weights, 0.0, 0.0, step, int(blocks[k, START]), int(blocks[k + 1, START]), fit)


def pooling_order(x: Floats, weights: Floats) -> Ints:
    """The edges that the textbook algorithm pools, in order. Edge j joins points j and j + 1."""
    stack: list[tuple[float, float, int]] = []
    edges = []
    for start, (mean, weight) in enumerate(zip(x, weights, strict=True)):
        while stack and (stack[-1][0] > mean or weight == 0 or stack[-1][1] == 0):
            edges.append(start - 1)
            left_mean, left_weight, start = stack.pop()
            if left_weight > 0:
                mean = left_mean + (mean - left_mean) * weight / (left_weight + weight)
                weight += left_weight
        stack.append((mean, weight, start))
    return np.array(edges, dtype=np.int64)


@inline
def _copy_if_ordered(x: Floats, weights: float | Floats, step: float, fit: Floats) -> bool:
    previous = -np.inf
    for i in range(x.size):
        if step * x[i] < previous or at(weights, i) == 0:
            return False
        previous, fit[i] = step * x[i], x[i]
    return True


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
def _stack(blocks: Floats, depth: int, end: int) -> int:
    """Push blocks[depth:end] onto the stack below them. Returns its new depth."""
    for k in range(depth, end):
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
def _get(blocks: Floats, index: int) -> tuple[float, float, float]:
    k = np.uint64(index)
    return blocks[k, TOTAL], blocks[k, WEIGHT], blocks[k, START]


@inline
def _put(blocks: Floats, index: int, total: float, weight: float, start: float) -> None:
    k = np.uint64(index)
    blocks[k, TOTAL], blocks[k, WEIGHT], blocks[k, START] = total, weight, start
