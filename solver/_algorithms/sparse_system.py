"""Newton's equations for any sparse D, in the augmented form [[H, D'], [D, -compliance]].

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


class SparseSystem:
    def __init__(self, units: sparse.csr_array, lower: Floats, upper: Floats) -> None:
        """The rows of D must have unit length."""
        # An interval that is one point has no inside for a barrier: it is a constant force.
        moving = lower < upper
        self._constant_force = units[~moving].T @ lower[~moving]
        self._rows, self.lower, self.upper = units[moving], lower[moving], upper[moving]
        self._columns = self._rows.T.tocsr()
        self._squares = self._rows.power(2)

        links = sparse.block_array([[None, self._columns], [self._rows, None]], format="csr")
        banded = BandedFactors.of(links)
        self._factors = banded or SparseFactors(links)
        self._order = self._factors.order
        # Only the banded factors choose their pivots, and so can take a compliance of 0.
        self._regular = banded is not None and evidently_independent(self._rows)

    def jump_sizes(self, sizes: Floats) -> Floats:
        return np.asarray(self._squares @ sizes)

    def jumps_of(self, theta: Floats, carried: Floats) -> Floats:
        return np.asarray(self._rows @ theta)

    def factor(self, hessian: Floats, compliance: Floats) -> None:
        self._stiffness = hessian.mean()
        hessian = np.maximum(hessian / self._stiffness, DAMPING)
        compliance = compliance * self._stiffness
        if not self._regular or hessian.min() == DAMPING:
            # Rounding in a jump, divided by this, must stay small beside the forces nearby.
            nearby = self._squares @ hessian + 1e-4
            compliance = np.maximum(compliance, DAMPING / nearby)
        self._compliance = compliance / self._stiffness
        self._solve = self._factors.factor(np.r_[hessian, -compliance][self._order])

    def solve(self, gradient: Floats, dual: Floats, target: Floats) -> Step:
        imbalance = (gradient + self._force(dual)) / self._stiffness
        unknowns = np.empty(self._order.size)
        unknowns[self._order] = self._solve(np.r_[-imbalance, target][self._order])
        theta, dual_step = unknowns[: gradient.size], unknowns[gradient.size :] * self._stiffness
        return Step(theta, target + self._compliance * dual_step, dual_step)

    def into_intervals(self, dual: Floats, force: Floats) -> tuple[Floats, Floats]:
        inside = dual.clip(self.lower, self.upper)
        return inside, self._force(inside)

    def _force(self, dual: Floats) -> Floats:
        return np.asarray(self._columns @ dual + self._constant_force)
