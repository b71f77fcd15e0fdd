"""Newton's equations for any sparse D, in the augmented form [[H, D'], [D, -compliance]].

Eliminating either block would square D's condition number. The matrix is reordered once; if that
makes it banded, LAPACK factors it in linear time, and otherwise SuperLU does.
"""

from collections.abc import Callable

import numpy as np
from scipy import sparse
from scipy.linalg import lapack
from scipy.sparse.csgraph import reverse_cuthill_mckee
from scipy.sparse.linalg import splu

from solver.algorithms.newton import Step
from solver.arrays import Floats
from solver.rank import evidently_independent

WIDEST_BAND = 40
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
        self._independent = evidently_independent(self._rows)

        links = sparse.block_array([[None, self._columns], [self._rows, None]], format="csr")
        self._order = reverse_cuthill_mckee(links, symmetric_mode=True)
        self._links = links[self._order][:, self._order].tocoo()
        self._width = int(abs(self._links.row - self._links.col).max(initial=0))

    def jump_sizes(self, sizes: Floats) -> Floats:
        return np.asarray(self._squares @ sizes)

    def jumps_of(self, theta: Floats, carried: Floats) -> Floats:
        return np.asarray(self._rows @ theta)

    def factor(self, hessian: Floats, compliance: Floats) -> None:
        self._stiffness = hessian.mean()
        hessian = np.maximum(hessian / self._stiffness, DAMPING)
        compliance = compliance * self._stiffness
        if not self._independent or hessian.min() == DAMPING:
            # Rounding in a jump, divided by this, must stay small beside the forces nearby.
            nearby = self._squares @ hessian + 1e-4
            compliance = np.maximum(compliance, DAMPING / nearby)
        self._compliance = compliance / self._stiffness
        diagonal = np.r_[hessian, -compliance][self._order]
        self._solve = self._banded(diagonal) if self._width <= WIDEST_BAND else self._lu(diagonal)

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

    def _banded(self, diagonal: Floats) -> Callable[[Floats], Floats]:
        width, links = self._width, self._links
        bands = np.zeros((3 * width + 1, diagonal.size), order="F")
        bands[2 * width + links.row - links.col, links.col] = links.data
        bands[2 * width] = diagonal
        factors, pivots, _ = lapack.dgbtrf(bands, width, width, overwrite_ab=True)
        return lambda right: lapack.dgbtrs(factors, width, width, right, pivots)[0]

    def _lu(self, diagonal: Floats) -> Callable[[Floats], Floats]:
        # Pivoting would undo the ordering. The diagonal's signs make any order of pivots possible.
        matrix = (self._links + sparse.diags_array(diagonal)).tocsc()
        try:
            return splu(matrix, "MMD_AT_PLUS_A", 0.0, options={"SymmetricMode": True}).solve
        except RuntimeError:
            return lambda right: np.full_like(right, np.nan)
