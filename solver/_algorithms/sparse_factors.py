"""Factoring a sparse symmetric matrix as L D L', a little at a time so that it can be abandoned.

The pattern is found once, which also gives the cost before any of it is spent. Most columns stay
sparse and take their pivots in order. The last ones fill in, and go to LAPACK as one dense block.
"""

import itertools
from collections.abc import Callable

import numpy as np
from scipy import sparse
from scipy.linalg import lapack

from solver._algorithms.jit import fused_kernel
from solver._algorithms.minimum_degree import eliminate
from solver._base.arrays import Floats, Ints
from solver._base.progress import checkpoint

MULTIPLICATIONS_PER_CHECKPOINT = 100_000_000
ROUNDING = float(np.finfo(float).eps)


class SparseFactors:
    """For matrices with these entries off the diagonal, which link only opposite signs on it.

    Such a matrix is quasi-definite, so its pivots may be taken in any order.
    """

    def __init__(self, links: sparse.csr_array) -> None:
        n = links.shape[0]
        eliminated, starts, members = eliminate(*_pattern(links))
        self.order = np.r_[eliminated, np.delete(np.arange(n), eliminated)]
        self._links = sparse.tril(links[self.order][:, self.order], format="csc")
        checkpoint(0)
        entries = np.ones(members.size, bool), np.argsort(self.order)[members], starts
        by_rows = sparse.csc_array(entries, shape=(n, eliminated.size)).tocsr()
        checkpoint(0)
        self._rows, self._columns = _pattern(by_rows), _pattern(by_rows.tocsc())

        # Row j takes from each column in it as many multiplications as that has entries from j on.
        work = np.cumsum(by_rows @ (np.diff(starts) / 2)) // MULTIPLICATIONS_PER_CHECKPOINT
        self._stops = [0, *(np.flatnonzero(np.diff(work)) + 1).tolist(), n]

    def factor(self, diagonal: Floats) -> Callable[[Floats], Floats]:
        """Return a function that solves. Here and there, the unknowns are in `order`."""
        (starts, rows), links = self._columns, self._links
        head = starts.size - 1
        values, pivots, cursors = np.empty(rows.size), np.empty(head), starts.copy()
        block = np.zeros((diagonal.size - head,) * 2)
        matrix, factors = (diagonal, *_pattern(links), links.data), (values, pivots, block)
        for span in itertools.pairwise(self._stops):
            _factor_columns(span, matrix, self._rows, self._columns, cursors, factors)
            checkpoint(0)
        # LAPACK's symmetric routine does half the work, but ten times slower when cores are busy.
        dense, swaps, _ = lapack.dgetrf(block.T, overwrite_a=True)

        def solve(right: Floats) -> Floats:
            unknowns = right.copy()
            _forwards(starts, rows, values, unknowns)
            unknowns[:head] /= pivots
            unknowns[head:] = lapack.dgetrs(dense, swaps, unknowns[head:])[0]
            _backwards(starts, rows, values, unknowns)
            return unknowns

        return solve


def _pattern(matrix: sparse.csr_array | sparse.csc_array) -> tuple[Ints, Ints]:
    """In one type, so that each kernel is compiled once."""
    return np.asarray(matrix.indptr, np.int64), np.asarray(matrix.indices, np.int64)


@fused_kernel
def _factor_columns(
    span: tuple[int, int],
    matrix: tuple[Floats, Ints, Ints, Floats],
    by_rows: tuple[Ints, Ints],
    by_columns: tuple[Ints, Ints],
    cursors: Ints,
    factors: tuple[Floats, Floats, Floats],
) -> None:
    """Take from each column of the matrix the earlier columns of L that reach its row.

    Invariant: cursors[k] is the place of the first entry of column k that is in row j or below.
    """
    diagonal, link_starts, link_rows, links = matrix
    (row_starts, row_columns), (starts, rows) = by_rows, by_columns
    values, pivots, block = factors
    head, column = pivots.size, np.zeros(diagonal.size)
    for j in range(span[0], span[1]):
        column[j], cancelled = diagonal[j], 0.0
        for place in range(link_starts[j], link_starts[j + 1]):
            column[link_rows[place]] = links[place]
        for k in row_columns[row_starts[j] : row_starts[j + 1]]:
            share = values[cursors[k]] * pivots[k]
            cancelled += abs(share * values[cursors[k]])
            # Unsigned indices spare the test for counting from the end.
            for below in range(np.uint64(cursors[k]), np.uint64(starts[k + 1])):
                column[np.uint64(rows[below])] -= share * values[below]
            cursors[k] += 1
        # A pivot has its diagonal entry's sign and at least its size, unless rounding took them.
        sign = np.sign(diagonal[j])
        column[j] = sign * max(sign * column[j], abs(diagonal[j]), ROUNDING * cancelled)
        if j < head:
            pivots[j] = column[j]
            for place in range(starts[j], starts[j + 1]):
                values[place], column[rows[place]] = column[rows[place]] / pivots[j], 0.0
        else:
            for i in range(j, column.size):
                block[j - head, i - head] = block[i - head, j - head] = column[i]
                column[i] = 0.0


@fused_kernel
def _forwards(starts: Ints, rows: Ints, values: Floats, unknowns: Floats) -> None:
    for j in range(starts.size - 1):
        for place in range(starts[j], starts[j + 1]):
            unknowns[rows[place]] -= values[place] * unknowns[j]


@fused_kernel
def _backwards(starts: Ints, rows: Ints, values: Floats, unknowns: Floats) -> None:
    for j in range(starts.size - 2, -1, -1):
        for place in range(starts[j], starts[j + 1]):
            unknowns[j] -= values[place] * unknowns[rows[place]]
