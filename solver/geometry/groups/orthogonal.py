"""O(k), which is the closure of every infinite irreducible reflection group of rank k."""

import math
from collections import Counter

import numpy as np

from solver._base.arrays import Floats, Ints, Matrix
from solver._base.checks import require_within
from solver._base.matrices import dense
from solver._base.rank import span
from solver._base.values import lazy
from solver.errors import RefusalError
from solver.geometry.groups.catalogue import Kind
from solver.geometry.groups.factor import Factor, length
from solver.geometry.groups.limits import MAX_DECOMPOSED_ENTRIES

# In radians. A span that rounding could tilt by more than this is not trusted.
MAX_SPAN_ERROR = 1e-4
# The error left in a unit row by orthogonalising it, which a weak direction magnifies.
ROUNDING = 4 * float(np.finfo(float).eps)


class Orthogonal(Factor):
    """All rotations and reflections of the span of `rows`, whose orbitopes are balls.

    The ray along the first row stands in for both the chamber and the simple roots.
    """

    def __init__(self, columns: Ints, rows: Matrix, rank: int) -> None:
        self.columns, self.kinds = columns, Counter([Kind("O", rank)])
        self._rows, self._rank = rows, rank

    @lazy
    def misfit(self) -> float:
        return self._span[1]

    def simple_roots(self) -> Floats:
        first = dense(self._rows[:1])
        return first / length(first[0])

    def fold(self, x: Floats) -> Floats:
        moving = self._moving_part(x)
        axis: Floats = self.simple_roots()[0]
        return x - moving + length(moving) * axis

    def log10_orbit_size(self, x: Floats, tolerance: float) -> float:
        return math.inf if length(self._moving_part(x)) > tolerance else 0.0

    def orbit(self, x: Floats, tolerance: float) -> Floats:
        return x[np.newaxis]

    def _moving_part(self, x: Floats) -> Floats:
        basis, _ = self._span
        return x if basis is None else (basis @ x) @ basis

    @lazy
    def _span(self) -> tuple[Floats | None, float]:
        """An orthonormal basis, unless the span is everything, and a bound on its error."""
        if self._rank == self.columns.size:
            return None, 0.0
        task = f"finding the points that O({self._rank}) fixes"
        require_within(MAX_DECOMPOSED_ENTRIES, math.prod(self._rows.shape), "entries", task)
        basis, weakest, left_out = span(dense(self._rows), self._rank)
        if weakest < ROUNDING / MAX_SPAN_ERROR:
            raise RefusalError(f"{task} needs a base that is not so nearly dependent")
        return basis, float(ROUNDING / weakest + left_out)
