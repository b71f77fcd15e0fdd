"""The lam at which each edge of a weighted fused lasso on a chain fuses.

As lam grows, pieces join and never part, and a step keeps the sign it has in the data. So between
fusions a piece's value is linear in lam: (total + lam * drift) / weight, where the drift counts the
neighbours above it less those below. A heap holds the lam at which each pair of neighbours meets.
Time is O(n log n).

After Hoefling's path algorithm.
"""

import heapq

import numpy as np

from solver.algorithms.jit import kernel, read_only
from solver.algorithms.pieces import ROUNDING
from solver.arrays import Floats


def fusion_lambdas(x: Floats, weights: Floats) -> Floats:
    """For each edge, the least lam at which its two points share a value. Weights are positive."""
    signs = np.sign(np.diff(x, prepend=x[0], append=x[-1]))
    return _follow_path(read_only(x), read_only(weights), signs)


@kernel
def _follow_path(x: Floats, weights: Floats, signs: Floats) -> Floats:
    """Cut c lies just before point c. Cuts 0 and n are the chain's ends, and have no sign."""
    n = x.size
    before, after = np.arange(-1, n), np.arange(1, n + 2)  # the neighbouring cuts still open
    # The piece that starts at each open cut, with its moment about its first point.
    weight, moment = weights.copy(), np.zeros(n)
    due = np.full(n + 1, np.inf)
    heap = [(np.inf, 0)]  # The chain's end is never due, and stays to the last.

    def schedule(cut: int, now: float) -> None:
        left = before[cut]
        # Both are scaled by the two weights, so that whole numbers meet at exactly equal lam.
        rise = moment[cut] + weight[cut] * (x[cut] - x[left])
        gap = rise * weight[left] - moment[left] * weight[cut]
        left_drift, right_drift = signs[cut] - signs[left], signs[after[cut]] - signs[cut]
        closing = left_drift * weight[cut] - right_drift * weight[left]
        if closing != 0:
            due[cut] = max(gap / closing, now)
            heapq.heappush(heap, (due[cut], cut))
        else:
            due[cut] = np.inf

    def close(cut: int) -> None:
        left, right = before[cut], after[cut]
        moment[left] += moment[cut] + weight[cut] * (x[cut] - x[left])
        weight[left] += weight[cut]
        after[left], before[right] = right, left

    for cut in range(1, n):
        if signs[cut] == 0:
            close(cut)
            due[cut] = 0.0
    for cut in range(1, n):
        if signs[cut] != 0:
            schedule(cut, 0.0)
    while len(heap) > 1:
        lam, cut = heapq.heappop(heap)
        if lam != due[cut] or after[before[cut]] != cut:  # rescheduled, or closed already
            continue
        close(cut)
        for neighbour in (before[cut], after[cut]):
            # One that is due at this very lam has met, even if the two now move in step.
            if 0 < neighbour < n and due[neighbour] > lam * (1 + ROUNDING):
                schedule(neighbour, lam)
    return due[1:n]
