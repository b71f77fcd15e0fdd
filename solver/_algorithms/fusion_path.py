"""The lam at which each edge of a weighted fused lasso on a chain fuses.

As lam grows, pieces join and never part, and a step keeps the sign it has in the data. So between
fusions a piece's value is linear in lam: (total + lam * drift) / weight, where the drift counts the
neighbours above it less those below. A tree of minima holds the lam at which each pair of
neighbours meets. Time is O(n log n).

After Hoefling's path algorithm.
"""

from typing import NamedTuple

import numpy as np

from solver._algorithms.jit import SLICE, inline, kernel, read_only
from solver._algorithms.pieces import ROUNDING
from solver._base.arrays import Floats, Ints
from solver._base.progress import checkpoint


class Cuts(NamedTuple):
    """Cut c lies just before point c. Cuts 0 and n are the chain's ends, and have no sign."""

    x: Floats
    signs: Floats
    before: Ints  # the neighbouring cuts still open
    after: Ints
    weight: Floats  # of the piece that starts at the cut
    moment: Floats  # of that piece, about its first point
    due: Floats  # Entry n + c is when cut c closes, and entry k < n the least of 2k and 2k + 1.
    rounding: Floats  # by how much that lam may be off
    fusions: Floats


def fusion_lambdas(x: Floats, weights: Floats) -> Floats:
    """For each edge, the least lam at which its two points share a value. Weights are positive."""
    n = x.size
    cuts = Cuts(
        x=read_only(x),
        signs=np.sign(np.diff(x, prepend=x[0], append=x[-1])),
        before=np.arange(-1, n),
        after=np.arange(1, n + 2),
        weight=weights.copy(),
        moment=np.zeros(n),
        due=np.full(2 * n, np.inf),
        rounding=np.zeros(n),
        fusions=np.zeros(n),
    )
    _start(cuts)
    open_cuts, lam, stride = int(np.count_nonzero(cuts.signs)), 0.0, SLICE // n.bit_length() + 1
    for closed in range(0, open_cuts, stride):
        checkpoint(closed / open_cuts)
        lam = _follow_path(cuts, lam, min(stride, open_cuts - closed))
    return cuts.fusions[1:]


@kernel
def _start(cuts: Cuts) -> None:
    """Close the cuts between equal data, and schedule the rest."""
    for cut in range(1, cuts.x.size):
        if cuts.signs[cut] == 0:
            _close(cuts, cut)
    for cut in range(1, cuts.x.size):
        if cuts.signs[cut] != 0:
            _schedule(cuts, cut)


@kernel
def _follow_path(cuts: Cuts, lam: float, count: int) -> float:
    """Close the next so many cuts after `lam`. Returns the lam of the last."""
    n, due = cuts.x.size, cuts.due
    for _ in range(count):
        entry = 1
        while entry < n:
            entry = 2 * entry + (due[2 * entry + 1] < due[2 * entry])
        cut = entry - n
        if not _has_met(cuts, cut, lam):
            lam = due[entry]
        cuts.fusions[cut] = lam
        _close(cuts, cut)
        _set_due(cuts, cut, np.inf)
        for neighbour in (cuts.before[cut], cuts.after[cut]):
            # One that is due at this very lam has met, even if the two now move in step.
            if 0 < neighbour < n and not _has_met(cuts, neighbour, lam):
                _schedule(cuts, neighbour)
    return lam


@inline
def _has_met(cuts: Cuts, cut: int, lam: float) -> bool:
    return bool(cuts.due[cuts.x.size + cut] <= lam + cuts.rounding[cut])


@inline
def _schedule(cuts: Cuts, cut: int) -> None:
    x, signs, weight, moment, left = cuts.x, cuts.signs, cuts.weight, cuts.moment, cuts.before[cut]
    # Both are scaled by the two weights, so that whole numbers meet at exactly equal lam.
    rise = moment[cut] + weight[cut] * (x[cut] - x[left])
    gap = rise * weight[left] - moment[left] * weight[cut]
    left_drift, right_drift = signs[cut] - signs[left], signs[cuts.after[cut]] - signs[cut]
    closing = left_drift * weight[cut] - right_drift * weight[left]
    if closing == 0:
        _set_due(cuts, cut, np.inf)
        return
    size = abs(gap) + (abs(x[left]) + abs(x[cut])) * weight[left] * weight[cut]
    cuts.rounding[cut] = ROUNDING * size / abs(closing)
    _set_due(cuts, cut, gap / closing)


@inline
def _close(cuts: Cuts, cut: int) -> None:
    left, right = cuts.before[cut], cuts.after[cut]
    cuts.moment[left] += cuts.moment[cut] + cuts.weight[cut] * (cuts.x[cut] - cuts.x[left])
    cuts.weight[left] += cuts.weight[cut]
    cuts.after[left], cuts.before[right] = right, left


@inline
def _set_due(cuts: Cuts, cut: int, lam: float) -> None:
    entry, due = cuts.x.size + cut, cuts.due
    while entry > 0 and due[entry] != lam:
        due[entry] = lam
        entry, lam = entry // 2, min(lam, due[entry ^ 1])
