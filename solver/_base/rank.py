"""The rank of a sparse base."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from solver._base.arrays import Floats
from solver._base.progress import checkpoint, step
from solver._problem.intervals import Rows
from solver.errors import RefusalError
from solver.penalties.graph import components

if TYPE_CHECKING:
    from scipy.sparse import csr_array

MAX_DENSE_ENTRIES = 25_000_000
BATCH = 64
# What is left of a unit row is rounding, if it is shorter than this.
DEPENDENT = 1e-12
# A direction weaker than this share of the batch's strongest would magnify that rounding.
STRONG = 0.1


def evidently_independent(rows: csr_array) -> bool:
    """Whether no two rows begin in the same column, as with differences of any one order."""
    rows.sort_indices()
    return np.unique(rows.indices[rows.indptr[:-1]]).size == rows.shape[0]


def rank(rows: csr_array) -> int:
    """Add up the ranks of the blocks that share no column."""
    if evidently_independent(rows):
        return rows.shape[0]
    beginnings = rows.indices[rows.indptr[:-1]]
    links = np.column_stack([np.repeat(beginnings, np.diff(rows.indptr)), rows.indices]).astype(int)
    block_of_row = components(rows.shape[1], links)[beginnings]
    order = np.argsort(block_of_row)
    blocks = np.split(order, np.flatnonzero(np.diff(block_of_row[order])) + 1)
    total = 0
    for done, block in enumerate(blocks):
        with step(done, len(blocks)):
            total += _block_rank(rows[block])
    return total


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
    return _dense_rank(Rows(columns.size, 0.0, 0.0, rows[:, columns]).normalised().rows.toarray())


def _dense_rank(units: Floats) -> int:
    """Gram-Schmidt with pivoting, a batch at a time, since one decomposition could take a minute.

    Each round takes the strong directions of the longest rows out of all the rows.
    """
    found = 0
    while (lengths := np.linalg.norm(units, axis=1)).max() > DEPENDENT:
        checkpoint(found / min(units.shape))
        _, strengths, directions = np.linalg.svd(units[np.argsort(-lengths)[:BATCH]], False)
        strong = directions[strengths > max(STRONG * strengths[0], DEPENDENT)]
        units -= (units @ strong.T) @ strong
        found += len(strong)
    return found
