"""The linear algebra that splits a base into orthogonal components."""

import numpy as np
import scipy

from solver._base.arrays import Floats, Ints, Sparse
from solver._base.checks import require_within
from solver._base.matrices import gram, unit_rows
from solver.geometry.groups.limits import ANGLE_TOLERANCE, MAX_DECOMPOSED_ENTRIES, MAX_ENTRIES

# In a unit row, an entry this small is a zero that was computed, as cos(pi / 2) is.
COMPUTED_ZERO = 1e-12


def looks_typed(entries: Floats) -> bool:
    """Whether these were rounded to six decimals. Much shorter numbers are meant exactly."""
    values = entries.ravel().tolist()
    return all(round(v, 6) == v for v in values) and any(round(v, 3) != v for v in values)


def directions(rows: Sparse) -> Sparse:
    """The rows at unit length, without their computed zeros."""
    units, _ = unit_rows(rows)
    units.data[abs(units.data) < COMPUTED_ZERO] = 0
    units.eliminate_zeros()
    return units


def cosines(rows: Sparse) -> Sparse:
    """The inner products of unit rows."""
    count, columns = rows.shape
    well_filled = 10 * rows.nnz > count * columns
    if well_filled and count * max(count, columns) <= MAX_DECOMPOSED_ENTRIES:
        return scipy.sparse.csr_array(gram(rows.toarray()))
    products = int((np.bincount(rows.indices) ** 2).sum())
    require_within(3 * MAX_ENTRIES, products, "products", "comparing these vectors")
    return scipy.sparse.csr_array(rows @ rows.T)


def orthogonal_components(rows: Sparse) -> tuple[Ints, float]:
    """A label for each unit row, and the largest cosine between rows whose labels differ."""
    sizes = abs(cosines(rows))
    _, labels = scipy.sparse.csgraph.connected_components(sizes > ANGLE_TOLERANCE, directed=False)
    across = np.repeat(labels, np.diff(sizes.indptr)) != labels[sizes.indices]
    return labels.astype(np.int64), float(sizes.data[across].max(initial=0))
