"""The exact path of the fused lasso on a line, along which pieces only ever merge."""

import numpy as np
from numpy.typing import ArrayLike

from solver import _algorithms
from solver._base.arrays import Floats
from solver._base.checks import as_one_lambda
from solver._problem.sample import prepare
from solver.errors import RefusalError


class FusedPath:
    """The least-squares fused lasso on a line at every lambda, found in O(n log n).

    Parameters
    ----------
    x, weights, positions
        As in `fit`, with one axis.

    Attributes
    ----------
    fusions : ndarray
        The lambda at which each observed point fuses with the next.
    knots : ndarray
        Those lambdas, distinct and sorted. Between them the fit is linear in lambda.

    Examples
    --------
    >>> import solver as sv
    >>> path = sv.FusedPath([0, 10, 4])
    >>> path.knots.tolist(), path.at(1).tolist()
    ([2.0, 4.666666666666667], [1.0, 8.0, 5.0])
    """

    def __init__(
        self, x: ArrayLike, *, weights: ArrayLike | None = None, positions: ArrayLike | None = None
    ) -> None:
        self._sample = sample = prepare(x, weights, positions)
        if not sample.layout.is_line:
            raise RefusalError("x and positions must be one-dimensional for the exact path")
        observed = sample.full_weights > 0
        self._x, self._weights = sample.x[observed], sample.full_weights[observed]
        self._last_observed = sample.last_observed
        self.fusions: Floats = _algorithms.fusion_path.fusion_lambdas(self._x, self._weights)
        self.knots: Floats = np.unique(self.fusions)

    def at(self, lam: float) -> Floats:
        """The mean at this lambda, in the row order of x."""
        lam = as_one_lambda(lam)
        starts = np.r_[0, np.flatnonzero(self.fusions > lam) + 1]
        # Neighbours keep the order of the data until they fuse.
        duals = lam * np.sign(np.diff(self._x)[starts[1:] - 1])
        totals = np.add.reduceat(self._weights * self._x, starts) + np.diff(np.r_[0, duals, 0])
        levels = totals / np.add.reduceat(self._weights, starts)
        mean = np.repeat(levels, np.diff(starts, append=self._x.size))
        return self._sample.per_row(mean[self._last_observed])
