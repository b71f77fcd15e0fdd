"""Newton's equations for any sparse D, in the augmented form [[H, D'], [D, -dual_hessian]].

Eliminating either block would square D's condition number. The matrix is reordered once: into a
band if it can be, and otherwise so that its factors stay sparse.
"""

import numpy as np
from scipy import sparse

from solver._algorithms.banded_factors import BandedFactors
from solver._algorithms.newton import Step
from solver._algorithms.sparse_factors import SparseFactors
from solver._base.arrays import Floats
from solver._base.rank import evidently_independent

# Keeps the matrix regular where rows are dependent or a point is missing. It only damps steps.
DAMPING = 1e-14
# Stands in for the Hessian beside a row whose points are all missing, relative to its mean.
LEAST_NEARBY = 1e-4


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
        banded = BandedFactors.of(links)
        self._factors = banded or SparseFactors(links)
        self._order = self._factors.order
        # Only the banded factors choose their pivots, and so can take a dual_hessian of 0.
        self._regular = banded is not None and evidently_independent(self._rows)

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
