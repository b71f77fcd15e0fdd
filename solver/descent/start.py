"""Where descent starts: the coefficients of a given point of x - Z."""

import numpy as np
import scipy
from numpy.typing import ArrayLike

from solver._base.arrays import Floats
from solver._base.checks import as_point, require_within
from solver._base.matrices import dense
from solver.errors import RefusalError
from solver.penalties.general import Explicit

# A dense solve cannot be interrupted, and takes about a second over this many.
MAX_ENTRIES = 1_000_000
# The rest are relative to the problem's size, which is taken to be at least this.
LEAST_SIZE = 1e-100
# An interval narrower than this is a point. Left free, it would stall the search.
NARROW = 1e-12
# The search runs to rounding, and its answer may miss the start by about the seventh digit.
SEARCH_TOLERANCE, NEAR_ENOUGH = 1e-14, 1e-7


def starting_coefficients(penalty: Explicit, x: Floats, start: ArrayLike | None) -> Floats:
    """Some alpha within the intervals for which start = x - sum(alpha * vector)."""
    lower, upper = penalty.intervals.T
    alpha: Floats = np.minimum(np.maximum(lower, 0.0), upper)
    if start is None:
        return alpha
    require_within(MAX_ENTRIES, alpha.size * x.size, "entries", "placing start in a dense base")
    point, columns = as_point("start", start, x.size), dense(penalty.vectors).T
    scale = max(abs(x).max(), abs(point).max(), (abs(columns) @ abs(alpha)).max(), LEAST_SIZE)
    free = (upper - lower) * abs(columns).max(axis=0) > NARROW * scale
    if free.any():
        wanted = (x - point - columns @ alpha) / scale
        room = (lower - alpha)[free] / scale, (upper - alpha)[free] / scale
        found = scipy.optimize.lsq_linear(columns[:, free], wanted, room, "bvls", SEARCH_TOLERANCE)
        alpha[free] = np.clip(alpha[free] + found.x * scale, lower[free], upper[free])
    distance = np.linalg.norm(x - columns @ alpha - point)
    if distance > NEAR_ENOUGH * scale:
        raise RefusalError(f"start must lie in x - Z, but it is {distance:g} away")
    return alpha
