"""The rank and the span of a base."""

import numpy as np

from solver._base.arrays import Floats, Sparse
from solver._base.checks import require_within
from solver._base.matrices import components, end_columns, row_links, unit_rows
from solver._base.progress import checkpoint, step

MAX_DENSE_ENTRIES = 25_000_000
# One decomposition of so many entries takes a fraction of a second, and needs no interrupting.
QUICK_ENTRIES = 250_000
BATCH = 64
# What is left of a unit row is rounding, if it is shorter than this.
DEPENDENT = 1e-12
# A direction weaker than this share of the batch's strongest would magnify that rounding.
STRONG = 0.1


def evidently_independent(rows: Sparse) -> bool:
    """Whether no two rows begin in the same column, as with differences of any one order."""
    return _pivots(rows) == rows.shape[0]


def rank(rows: Sparse) -> int:
    """Add up the ranks of the blocks that share no column."""
    if evidently_independent(rows):
        return rows.shape[0]
    block_of_row = components(rows.shape[1], row_links(rows))[end_columns(rows)[:, 0]]
    order = np.argsort(block_of_row)
    blocks = np.split(order, np.flatnonzero(np.diff(block_of_row[order])) + 1)
    total = 0
    for done, block in enumerate(blocks):
        with step(done, len(blocks)):
            total += block_rank(rows[block], DEPENDENT, MAX_DENSE_ENTRIES)
    return total


def block_rank(rows: Sparse, tolerance: float, max_entries: int) -> int:
    """The dimension of a subspace within `tolerance` radians of every row.

    The echelon form is asked first: high differences are too ill-conditioned for anything else.
    """
    count, columns, pivots = rows.shape[0], np.unique(rows.indices), _pivots(rows)
    if pivots == min(count, columns.size):
        return pivots
    units, _ = unit_rows(rows[:, columns])
    if pivots == columns.size - 1 and abs(units.sum(axis=1)).max() < DEPENDENT:
        return pivots  # The one direction that is left, the constant, is orthogonal to every row.
    task = f"the rank of {count:,} dependent vectors in {columns.size:,} dimensions"
    require_within(max_entries, count * columns.size, "entries", task)
    basis, _ = _strong_directions(units.toarray(), tolerance, min(units.shape))
    return max(pivots, len(basis))


def _pivots(rows: Sparse) -> int:
    """The number of columns in which a row begins, which the rank is at least."""
    rows.sort_indices()
    return int(np.count_nonzero(np.bincount(rows.indices[rows.indptr[:-1]])))


def span(units: Floats, dimension: int) -> tuple[Floats, float, float]:
    """An orthonormal basis for rows of known rank, its least strength, and what it leaves out."""
    if units.size <= QUICK_ENTRIES:
        _, strengths, basis = np.linalg.svd(units, full_matrices=False)
        return basis[:dimension], strengths[dimension - 1], strengths[dimension:].max(initial=0)
    left = units.copy()
    basis, weakest = _strong_directions(left, 0.0, dimension)
    return basis, weakest if len(basis) == dimension else 0.0, float(np.linalg.norm(left))


def _strong_directions(units: Floats, tolerance: float, most: int) -> tuple[Floats, float]:
    """Up to `most` orthonormal directions that span the rows, and the least strength of any.

    This is Gram-Schmidt with pivoting, a batch at a time, since one decomposition could not be
    interrupted. Each round takes the strong directions of the longest rows out of `units`, in
    place, until no row is longer than `tolerance`.
    """
    batches, found, weakest = [units[:0]], 0, np.inf
    while found < most and (lengths := np.linalg.norm(units, axis=1)).max() > tolerance:
        checkpoint(found / most)
        _, strengths, directions = np.linalg.svd(units[np.argsort(-lengths)[:BATCH]], False)
        strong = directions[strengths > max(STRONG * strengths[0], tolerance)][: most - found]
        units -= (units @ strong.T) @ strong
        batches.append(strong)
        found, weakest = found + len(strong), min(weakest, strengths[len(strong) - 1])
    return np.concatenate(batches), float(weakest)
