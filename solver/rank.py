"""The rank of a sparse base."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import scipy

from solver.errors import RefusalError

if TYPE_CHECKING:
    from scipy.sparse import csr_array

MAX_DENSE_ENTRIES = 25_000_000


def evidently_independent(rows: csr_array) -> bool:
    """Whether no two rows begin in the same column, as with differences of any one order."""
    rows.sort_indices()
    return np.unique(rows.indices[rows.indptr[:-1]]).size == rows.shape[0]


def rank(rows: csr_array) -> int:
    """Add up the ranks of the blocks of rows that share no column."""
    if evidently_independent(rows):
        return rows.shape[0]
    _, block_of_column = scipy.sparse.csgraph.connected_components(abs(rows.T) @ abs(rows))
    block_of_row = block_of_column[rows.indices[rows.indptr[:-1]]]
    order = np.argsort(block_of_row)
    blocks = np.split(order, np.flatnonzero(np.diff(block_of_row[order])) + 1)
    return sum(_block_rank(rows[block]) for block in blocks)


def _block_rank(rows: csr_array) -> int:
    columns = np.unique(rows.indices)
    beginnings = np.unique(rows.indices[rows.indptr[:-1]]).size
    if beginnings == min(rows.shape[0], columns.size):
        return beginnings
    if rows.shape[0] * columns.size > MAX_DENSE_ENTRIES:
        raise RefusalError(
            f"df needs the rank of {rows.shape[0]:,} dependent vectors in {columns.size:,} "
            f"dimensions; the limit is {MAX_DENSE_ENTRIES:,} entries"
        )
    dense = rows[:, columns].toarray()
    return int(np.linalg.matrix_rank(dense / np.linalg.norm(dense, axis=1, keepdims=True)))
