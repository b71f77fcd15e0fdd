"""The least-squares problems that decide whether a fit exists and is finite."""

import numpy as np

from solver import _algorithms
from solver._base.arrays import Floats
from solver._problem.intervals import Rows
from solver.families.separable import Gaussian

# An entry below this fraction of the point's size is a zero, but for the method's error.
NEGLIGIBLE = 1e-10


def sparse_system(term: Rows) -> "_algorithms.NewtonSystem":
    units = term.normalised()
    return _algorithms.SparseSystem(units.rows, *units.bounds())


def residual(point: Floats, term: Rows) -> Floats | None:
    """The minimum-norm point of `point` - Z, or None if it cannot be certified.

    Where each end of every interval is 0 or infinite, that is the projection onto the cone of moves
    that cost nothing. It comes from the general method, so it shares that method's cost, its
    indifference to the rows' lengths, and its checkpoints.
    """
    if term.count == 0:
        return point
    system = sparse_system(term)
    with np.errstate(all="ignore"):
        found = _algorithms.interior_point(point, np.ones(term.n), Gaussian(), system)
    if found is None:
        return None
    return np.where(abs(found.theta) > NEGLIGIBLE * abs(point).max(), found.theta, 0.0)
