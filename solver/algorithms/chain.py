"""Least squares on a chain, with a charge on each step."""

import numpy as np

from solver.algorithms.jit import read_only
from solver.algorithms.taut_string import pull_taut
from solver.arrays import Floats


def fuse_chain(
    x: Floats,
    weights: Floats | None,
    lower: float | Floats,
    upper: float | Floats,
    pull: Floats | None = None,
) -> Floats:
    """Minimise sum(w (t - x)^2 / 2 + pull t) + sum(max(lower d, upper d)), d = diff(t)."""
    n = x.size
    fit = np.empty(n)
    pull_taut(
        read_only(x),
        np.full(n, 1.0 if weights is None else weights),
        np.full(n - 1, lower, dtype=float),
        np.full(n - 1, upper, dtype=float),
        np.full(n, 0.0 if pull is None else pull),
        fit,
        0,
        0.0,
    )
    return fit
