"""Checking a matrix of base vectors, one a row, and reading the pattern of a sparse one."""

from typing import Any

import numpy as np
import scipy

from solver._base.arrays import Bools, Floats, Ints, Matrix, MatrixLike, Sparse
from solver._base.checks import as_finite, as_floats, require, wrong_shape
from solver._base.progress import paced
from solver.errors import RefusalError

STRIPE = 256


def as_matrix(name: str, matrix: MatrixLike) -> Matrix:
    """A private, finite copy: dense if it was given so, and otherwise CSR with no stored zeros."""
    # Asking scipy.sparse whether it is sparse would import that.
    given: Any = matrix
    rows = given if hasattr(given, "tocsr") else as_finite(name, given)
    if len(rows.shape) != 2 or rows.shape[1] == 0:
        raise wrong_shape(name, "have one vector per row", rows.shape)
    if isinstance(rows, np.ndarray):
        return rows
    sparse = scipy.sparse.csr_array(rows, copy=True)
    sparse.data = as_floats(name, sparse.data)
    sparse.sum_duplicates()
    sparse.eliminate_zeros()
    if (bad := np.flatnonzero(~np.isfinite(sparse.data))).size:
        row, column = (index[bad[0]] for index in sparse.tocoo().coords)
        entry = f"{name}[{row}, {column}] is {sparse.data[bad[0]]:g}"
        raise RefusalError(f"{name} must be finite, but {entry}")
    return sparse


def as_vectors(vectors: MatrixLike) -> Matrix:
    """As `as_matrix`, with no row of zeros."""
    rows = as_matrix("vectors", vectors)
    filled = nonzero_rows(rows)
    require("vectors", filled.astype(float), filled, "not be zero")
    return rows


def nonzero_rows(rows: Matrix) -> Bools:
    filled = rows.any(axis=1) if isinstance(rows, np.ndarray) else np.diff(rows.indptr) > 0
    return np.asarray(filled)


def dense(rows: Matrix) -> Floats:
    return rows if isinstance(rows, np.ndarray) else rows.toarray()


def unit_rows(rows: Sparse) -> tuple[Sparse, Floats]:
    """The rows scaled to unit length, and the lengths that they had."""
    units = rows.copy()
    # Unlike a sum of squares, this neither overflows nor vanishes.
    lengths = np.hypot.reduceat(abs(rows.data), rows.indptr[:-1])
    units.data /= np.repeat(lengths, np.diff(rows.indptr))
    return units, lengths


def gram(rows: Floats) -> Floats:
    """rows @ rows.T, a stripe at a time so that it can be interrupted."""
    stripes = range(0, max(len(rows), 1), STRIPE)
    return np.concatenate([rows[start : start + STRIPE] @ rows.T for start in paced(stripes)])


def end_columns(rows: Sparse) -> Ints:
    """The columns of each row's first and last entries, shape (m, 2)."""
    places = np.column_stack([rows.indptr[:-1], rows.indptr[1:] - 1])
    return np.asarray(rows.indices[places], np.int64)


def row_links(rows: Sparse) -> Ints:
    """For each entry, the first column of its row and its own: edges that connect every row."""
    return np.column_stack([np.repeat(end_columns(rows)[:, 0], np.diff(rows.indptr)), rows.indices])


def nodes_and_edges(rows: Sparse) -> tuple[Bools, Bools]:
    """Which rows are multiples of e_i, and which of e_j - e_i."""
    counts = np.diff(rows.indptr)
    first, last = rows.data[rows.indptr[:-1]], rows.data[rows.indptr[1:] - 1]
    return counts == 1, (counts == 2) & (first == -last)


def adjacency(n: int, edges: Ints) -> Sparse:
    return scipy.sparse.csr_array((np.ones(len(edges)), tuple(edges.T)), shape=(n, n))


def components(n: int, edges: Ints) -> Ints:
    """Label each node with its connected component."""
    _, labels = scipy.sparse.csgraph.connected_components(adjacency(n, edges), directed=False)
    return labels.astype(np.int64)
