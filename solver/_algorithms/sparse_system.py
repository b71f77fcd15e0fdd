"""Newton's equations for any sparse D, in the augmented form [[H, D'], [D, -dual_hessian]].

Eliminating either block would square D's condition number. The matrix is reordered once: into a
band if it can be, and otherwise so that its factors stay sparse.
"""

from collections.abc import Callable

import numpy as np
from scipy import sparse
from scipy.linalg import lapack
from scipy.sparse.csgraph import reverse_cuthill_mckee

from solver._algorithms.newton import Step
from solver._algorithms.sparse_factors import SparseFactors
from solver._base.arrays import Floats
from solver._base.rank import evidently_independent

# Keeps the matrix regular where rows are dependent or a point is missing. It only damps steps.
DAMPING = 1e-14
# Stands in for the Hessian beside a row whose points are all missing, relative to its mean.
LEAST_NEARBY = 1e-4
WIDEST_BAND = 40
# Unknowns times width. LAPACK cannot be interrupted, and takes about half a second over this many.
MOST_BANDED_ENTRIES = 10_000_000


class SparseSystem:
    def __init__(self, units: sparse.csr_array, lower: Floats, upper: Floats) -> None:
        """The rows of D must have unit length."""
        # An interval that is one point has no inside for a barrier: it is a linear term.
        moving = lower < upper
        self._linear = units[~moving].T @ lower[~moving]
        self._rows, self.lower, self.upper = units[moving], lower[moving], upper[moving]
        self._columns = self._rows.T.tocsr()
        self._squares = self._rows.power(2)

        links = sparse.block_array([[None, self._columns], [self._rows, None]], format="csr")
        self._factors = _factors_for(links)
        self._order = self._factors.order
        # Only the banded factors choose their pivots, and so can take a dual_hessian of 0.
        pivoted = isinstance(self._factors, BandedFactors)
        self._regular = pivoted and evidently_independent(self._rows)

    def jump_sizes(self, sizes: Floats) -> Floats:
        return np.asarray(self._squares @ sizes)

    def jumps_of(self, theta: Floats, carried: Floats) -> Floats:
        return np.asarray(self._rows @ theta)

    def factor(self, hessian: Floats, dual_hessian: Floats) -> None:
        self._scale = hessian.mean()
        hessian = np.maximum(hessian / self._scale, DAMPING)
        dual_hessian = dual_hessian * self._scale
        if not self._regular or hessian.min() == DAMPING:
            # Rounding in a jump, divided by this, must stay small beside the gradients nearby.
            nearby = self._squares @ hessian + LEAST_NEARBY
            dual_hessian = np.maximum(dual_hessian, DAMPING / nearby)
        self._dual_hessian = dual_hessian / self._scale
        self._solve = self._factors.factor(np.r_[hessian, -dual_hessian][self._order])

    def solve(self, gradient: Floats, dual: Floats, target: Floats) -> Step:
        imbalance = (gradient + self._subgradient(dual)) / self._scale
        unknowns = np.empty(self._order.size)
        unknowns[self._order] = self._solve(np.r_[-imbalance, target][self._order])
        theta, dual_step = unknowns[: gradient.size], unknowns[gradient.size :] * self._scale
        return Step(theta, target + self._dual_hessian * dual_step, dual_step)

    def into_intervals(self, dual: Floats, subgradient: Floats) -> tuple[Floats, Floats]:
        inside = dual.clip(self.lower, self.upper)
        return inside, self._subgradient(inside)

    def _subgradient(self, dual: Floats) -> Floats:
        return np.asarray(self._columns @ dual + self._linear)


class BandedFactors:
    """For matrices with these entries off the diagonal, in an order that brings them near it."""

    def __init__(self, links: sparse.csr_array) -> None:
        self.order = reverse_cuthill_mckee(links, symmetric_mode=True).astype(np.int64)
        self.links = links[self.order][:, self.order].tocoo()
        self.width = int(abs(self.links.row - self.links.col).max(initial=0))

    def factor(self, diagonal: Floats) -> Callable[[Floats], Floats]:
        """Return a function that solves. Here and there, the unknowns are in `order`."""
        width, links = self.width, self.links
        bands = np.zeros((3 * width + 1, diagonal.size), order="F")
        bands[2 * width + links.row - links.col, links.col] = links.data
        bands[2 * width] = diagonal
        factors, pivots, _ = lapack.dgbtrf(bands, width, width, overwrite_ab=True)
        return lambda right: lapack.dgbtrs(factors, width, width, right, pivots)[0]


def _factors_for(links: sparse.csr_array) -> BandedFactors | SparseFactors:
    # No order makes a hub narrow, and SciPy's search for one would take quadratic time.
    if np.diff(links.indptr).max() <= 2 * WIDEST_BAND:
        banded = BandedFactors(links)
        if banded.width <= min(WIDEST_BAND, MOST_BANDED_ENTRIES / links.shape[0]):
            return banded
    return SparseFactors(links)
