"""Checking a base, and the sparse linear algebra that splits it and finds its rank."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias, TypeGuard, cast

import numpy as np
import scipy
from numpy.typing import ArrayLike

from solver._base.arrays import Bools, Floats, Ints
from solver._base.checks import as_floats
from solver._base.progress import aside
from solver.errors import RefusalError
from solver.geometry.groups.limits import (
    ANGLE_TOLERANCE,
    MAX_DECOMPOSED_ENTRIES,
    MAX_ENTRIES,
    require_within,
)

if TYPE_CHECKING:
    from scipy.sparse import csr_array, sparray, spmatrix

    Sparse: TypeAlias = sparray | spmatrix

# Relative to its row, an entry this small is a zero that was computed, as cos(pi / 2) is.
_DUST = 1e-12


def as_base(vectors: ArrayLike | Sparse) -> Floats | csr_array:
    """A checked private copy: dense in the plane, where speed matters, and sparse elsewhere."""
    given = vectors if _is_sparse(vectors) else as_floats("vectors", cast(ArrayLike, vectors))
    if len(given.shape) != 2 or given.shape[1] == 0:
        raise RefusalError(f"vectors must be a matrix, one a row, but its shape is {given.shape}")
    if isinstance(given, np.ndarray) and given.shape[1] == 2:
        _require_usable(np.abs(given).max(axis=1))
        return given
    rows = scipy.sparse.csr_array(given, copy=True)
    rows.data = as_floats("vectors", rows.data)
    rows.sum_duplicates()
    _require_usable(_largest_entries(rows))
    return rows.toarray() if rows.shape[1] == 2 else rows


def looks_typed(entries: Floats) -> bool:
    """Whether these were rounded to six decimals. Much shorter numbers are meant exactly."""
    values = entries.ravel().tolist()
    return all(round(v, 6) == v for v in values) and any(round(v, 3) != v for v in values)


def normalize(rows: csr_array) -> None:
    """Scale each row to unit length, in place, and drop its dust."""
    rows.data /= np.repeat(_largest_entries(rows), np.diff(rows.indptr))
    rows.data[np.abs(rows.data) < _DUST] = 0
    rows.eliminate_zeros()
    lengths = np.sqrt(np.add.reduceat(rows.data**2, rows.indptr[:-1]))
    rows.data /= np.repeat(lengths, np.diff(rows.indptr))


def is_edge(rows: csr_array) -> Bools:
    """Which rows are multiples of e_i or of e_j - e_i."""
    counts = np.diff(rows.indptr)
    first, last = rows.data[rows.indptr[:-1]], rows.data[rows.indptr[1:] - 1]
    edge: Bools = (counts == 1) | ((counts == 2) & (first == -last))
    return edge


def cosines(rows: csr_array) -> csr_array:
    """The inner products of unit rows."""
    count, columns = rows.shape
    well_filled = 10 * rows.nnz > count * columns
    if well_filled and count * max(count, columns) <= MAX_DECOMPOSED_ENTRIES:
        return scipy.sparse.csr_array(aside(lambda dense: dense @ dense.T, rows.toarray()))
    products = int((np.bincount(rows.indices) ** 2).sum())
    require_within(3 * MAX_ENTRIES, products, "products", "comparing these vectors")
    gram: csr_array = rows @ rows.T
    return gram


def orthogonal_components(rows: csr_array) -> tuple[Ints, float]:
    """A label for each unit row, and the largest cosine between rows whose labels differ."""
    gram = abs(cosines(rows))
    _, labels = scipy.sparse.csgraph.connected_components(gram > ANGLE_TOLERANCE, directed=False)
    across = np.repeat(labels, np.diff(gram.indptr)) != labels[gram.indices]
    return labels.astype(np.int64), float(gram.data[across].max(initial=0))


def thin_svd(matrix: Floats) -> tuple[Floats, Floats, Floats]:
    return aside(lambda dense: np.linalg.svd(dense, full_matrices=False), matrix)


def span_dimension(rows: csr_array) -> int:
    """The rank of unit rows that leave no column empty.

    The echelon form is asked first: high differences are too ill-conditioned for anything else.
    """
    count, columns = rows.shape
    pivots = np.count_nonzero(np.bincount(rows.indices[rows.indptr[:-1]]))
    fixes_constants = np.abs(rows @ np.ones(columns)).max() < _DUST
    if pivots == min(count, columns - fixes_constants):
        return int(pivots)
    require_within(MAX_DECOMPOSED_ENTRIES, count * columns, "entries", "the rank of these vectors")
    left, singular, _ = thin_svd(rows.toarray())
    # How far each row lies from the best subspace of each dimension.
    distances = np.hypot.accumulate(np.abs(left * singular)[:, ::-1], axis=1)
    return int(max(pivots, np.count_nonzero(distances.max(axis=0) > ANGLE_TOLERANCE)))


def _is_sparse(vectors: object) -> TypeGuard[csr_array]:
    # Asking scipy.sparse would import it.
    return hasattr(vectors, "tocsr")


def _largest_entries(rows: csr_array) -> Floats:
    largest = np.zeros(rows.shape[0])
    filled = np.diff(rows.indptr) > 0
    largest[filled] = np.maximum.reduceat(np.abs(rows.data), rows.indptr[:-1][filled])
    return largest


def _require_usable(largest_entries: Floats) -> None:
    usable = (largest_entries > 0) & (largest_entries < np.inf)
    if not usable.all():
        row = usable.argmin()
        fault = "is zero" if largest_entries[row] == 0 else "is not finite"
        raise RefusalError(f"vectors must be finite and nonzero, but row {row} {fault}")
