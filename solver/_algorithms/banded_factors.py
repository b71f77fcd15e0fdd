"""Factoring a symmetric matrix that some order of its unknowns makes banded, in linear time."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse
from scipy.linalg import lapack
from scipy.sparse.csgraph import reverse_cuthill_mckee

from solver._base.arrays import Floats, Ints

WIDEST_BAND = 40
# Unknowns times width. LAPACK cannot be interrupted, and takes about half a second over this many.
MOST_ENTRIES = 10_000_000


@dataclass(frozen=True)
class BandedFactors:
    order: Ints
    links: sparse.coo_array
    width: int

    @classmethod
    def of(cls, links: sparse.csr_array) -> Self | None:
        """For matrices with these entries off the diagonal, if they fit in a narrow band."""
        if np.diff(links.indptr).max() > 2 * WIDEST_BAND:
            return None  # No order would do, and SciPy's search takes quadratic time on a hub.
        order = reverse_cuthill_mckee(links, symmetric_mode=True).astype(np.int64)
        ordered = links[order][:, order].tocoo()
        width = int(abs(ordered.row - ordered.col).max(initial=0))
        narrow = width <= min(WIDEST_BAND, MOST_ENTRIES / order.size)
        return cls(order, ordered, width) if narrow else None

    def factor(self, diagonal: Floats) -> Callable[[Floats], Floats]:
        """Return a function that solves. Here and there, the unknowns are in `order`."""
        width, links = self.width, self.links
        bands = np.zeros((3 * width + 1, diagonal.size), order="F")
        bands[2 * width + links.row - links.col, links.col] = links.data
        bands[2 * width] = diagonal
        factors, pivots, _ = lapack.dgbtrf(bands, width, width, overwrite_ab=True)
        return lambda right: lapack.dgbtrs(factors, width, width, right, pivots)[0]
