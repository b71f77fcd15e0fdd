"""Penalties given by their base vectors."""

import math
from typing import Self

import numpy as np
import scipy
from numpy.typing import ArrayLike

from solver._base.arrays import Floats, Matrix, MatrixLike
from solver._base.checks import as_count, as_floats, as_lambda, as_one_lambda, require, wrong_shape
from solver._base.matrices import as_matrix, as_vectors, dense, nonzero_rows
from solver._base.values import frozen, lazy
from solver._problem.intervals import Rows
from solver._problem.layout import Layout
from solver._problem.term import Term
from solver.errors import RefusalError
from solver.geometry.groups import ReflectionGroup, reflection_group, simple_roots
from solver.geometry.plane import PlanarSet, Segment
from solver.penalties.penalty import Penalty, require_size


class Explicit(Penalty):
    """A penalty that holds its base vectors, and so fixes the number of values."""

    vectors: Matrix
    intervals: Floats

    @property
    def size(self) -> int:
        return int(self.vectors.shape[1])

    def terms(self, layout: Layout) -> list[Term]:
        require_size(self.size, layout, "each base vector")
        lower, upper = self.intervals.T
        return [Rows(layout.n, lower, upper, scipy.sparse.csr_array(self.vectors))]

    def group(self, n: int | None = None, *, positions: ArrayLike | None = None) -> ReflectionGroup:
        if n is not None:
            require_size(self.size, Layout(as_count("n", n, 1)), "each base vector")
        return reflection_group(self.vectors)

    @lazy
    def planar_set(self) -> PlanarSet:
        """Z itself, for base vectors in the plane."""
        if self.size != 2:
            raise RefusalError(f"vectors must lie in the plane, not in {self.size} dimensions")
        vectors = dense(self.vectors)
        segments = []
        for (x, y), (lower, upper) in zip(vectors.tolist(), self.intervals.tolist(), strict=True):
            length = math.hypot(x, y)
            segments.append(Segment(x / length, y / length, lower * length, upper * length))
        return PlanarSet(segments)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({len(self.intervals)} vectors in {self.size} dimensions)"


@frozen
class SolarPenalty(Explicit):
    """The support function of Z = sum of intervals[j] * vectors[j] (the paper's Definition 4.1).

    Parameters
    ----------
    vectors : array_like or sparse matrix, shape (m, n)
        The base vectors, none zero, used at the length given.
    intervals : array_like, shape (m, 2) or (2,)
        A (lower, upper) for each, or one for all. An infinite end makes a ray, and two a line.

    Examples
    --------
    >>> import solver as sv
    >>> sv.SolarPenalty([[1, 0], [1, 1]], (-1, 2)).support([1, -3])
    4.0
    """

    vectors: Matrix
    intervals: Floats

    def __init__(self, vectors: MatrixLike, intervals: ArrayLike) -> None:
        rows = as_vectors(vectors)
        self._store(vectors=rows, intervals=_as_intervals(intervals, rows.shape[0]))

    @classmethod
    def from_group(cls, name: str, lam: float = 1.0) -> Self:
        """The penalty on the simple roots of a group such as "H3" (the paper's Section 7)."""
        bound = as_one_lambda(lam)
        return cls(simple_roots(name), (-bound, bound))


@frozen
class GeneralizedLasso(Explicit):
    """The penalty lam * ||matrix @ theta||_1 (the paper's equation 1.3).

    Parameters
    ----------
    matrix : array_like or sparse matrix, shape (m, n)
        Rows of zeros are ignored. One of first differences is solved as a fused lasso is.
    lam : float or array_like
        Zero or more: one number, or one for each row.

    Examples
    --------
    >>> import solver as sv
    >>> sv.fit([0, 3], sv.GeneralizedLasso([[-1, 1]], 1)).mean.tolist()
    [1.0, 2.0]
    """

    matrix: Matrix
    lam: float | Floats

    def __init__(self, matrix: MatrixLike, lam: ArrayLike) -> None:
        rows, bound = as_matrix("matrix", matrix), as_lambda(lam)
        count = rows.shape[0]
        if np.shape(bound) not in ((), (count,)):
            raise RefusalError(
                f"lam must be one number or one per row ({count}), but has {np.size(bound)}"
            )
        charged = nonzero_rows(rows)
        intervals = np.outer(np.full(count, bound), [-1, 1])[charged]
        vectors = rows if charged.all() else rows[charged]
        self._store(matrix=rows, lam=bound, vectors=vectors, intervals=intervals)


def _as_intervals(intervals: ArrayLike, count: int) -> Floats:
    ends = as_floats("intervals", intervals)
    if ends.shape == (2,) or ends.size == count == 0:
        ends = np.resize(ends, (count, 2))
    if ends.shape != (count, 2):
        raise wrong_shape("intervals", f"be one (lower, upper) or {count} of them", ends.shape)
    ordered = (ends[:, :1] <= ends[:, 1:]) & (ends != [np.inf, -np.inf])
    require("intervals", ends, ordered, "run from a lower to an upper end")
    return ends
