"""Least squares on a chain with a charge on each step: the choice of method.

Pooling serves order constraints, and the scan serves unweighted data under one pair of bounds. The
taut string serves everything, and finishes what the scan gives up on. Time is O(n) either way.
"""

from math import inf

import numpy as np

from solver._algorithms.chain_scan import scan
from solver._algorithms.jit import read_only
from solver._algorithms.pava import pool
from solver._algorithms.pieces import DOWN, UP
from solver._algorithms.taut_string import pull_taut
from solver._base.arrays import Floats, OneOrEach

_MONOTONE = {(-inf, 0.0): UP, (0.0, inf): DOWN}


def fuse_chain(
    x: Floats,
    weights: Floats | None,
    lower: OneOrEach,
    upper: OneOrEach,
    linear: Floats | None = None,
) -> Floats:
    """Minimise sum(w (t - x)^2 / 2 + linear t) + sum(max(lower d, upper d)), where d = diff(t).

    The bounds hold 0 between them, and an infinite one forbids steps that way. The points of one
    piece get identical values. A point of no weight takes the value before it wherever that is
    optimal, and is infinite if the linear term drives it without bound.
    """
    x, n = read_only(x), x.size
    fit = np.empty(n)
    if linear is None and not isinstance(lower, np.ndarray) and not isinstance(upper, np.ndarray):
        lower, upper = float(lower), float(upper)
        if step := _MONOTONE.get((lower, upper)):
            pool(x, 1.0 if weights is None else read_only(weights), step, fit)
            return fit
        if weights is None:
            fitted, step = scan(x, lower, upper, fit)
            if fitted < n:
                pull_taut(((x, 1.0, 0.0), lower, upper), fitted, step, fit)
            return fit
        if ((present := weights == 1) | (weights == 0)).all():
            # With only gaps for weights, as in cross-validation, the scan still serves.
            rows = np.flatnonzero(present)
            runs = np.diff(rows[1:], prepend=0, append=n)
            return fuse_chain(x[rows], None, lower, upper).repeat(runs)
    weights = _spread(1.0 if weights is None else weights, n)
    linear = _spread(0.0 if linear is None else linear, n)
    pull_taut(((x, weights, linear), _spread(lower, n - 1), _spread(upper, n - 1)), 0, UP, fit)
    return fit


def _spread(values: OneOrEach, size: int) -> Floats:
    """A number or an array as one type, so that one compilation serves every mixture."""
    return read_only(values if isinstance(values, np.ndarray) else np.full(size, float(values)))
