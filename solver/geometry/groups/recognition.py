"""From a base to its group: split it into orthogonal components, and recognise each."""

import numpy as np
import scipy

from solver._base.arrays import Floats, Ints, MatrixLike, Sparse
from solver._base.checks import require_within
from solver._base.matrices import as_vectors, dense, gram, nodes_and_edges, unit_rows
from solver._base.progress import step
from solver._base.rank import block_rank, span
from solver.geometry.groups.coxeter import Coxeter, exact_cosines, nearest_roots, simple_system
from solver.geometry.groups.dihedral import Dihedral, count_mirrors
from solver.geometry.groups.factor import Factor
from solver.geometry.groups.group import ReflectionGroup
from solver.geometry.groups.limits import ANGLE_TOLERANCE, MAX_DECOMPOSED_ENTRIES, MAX_ENTRIES
from solver.geometry.groups.orthogonal import Orthogonal
from solver.geometry.groups.permutations import Permutations

# Neither limit counts components that are made of e_i and e_j - e_i alone.
MAX_COMPONENTS = 1_000
MAX_FINITE_COMPONENT = 500

_PLANE_COLUMNS, _PLANE_FRAME = np.arange(2), np.eye(2)
# In a unit row, an entry this small is a zero that was computed, as cos(pi / 2) is.
COMPUTED_ZERO = 1e-12


def reflection_group(vectors: MatrixLike) -> ReflectionGroup:
    """The group that the reflections along some vectors generate.

    Bases of e_i and e_j - e_i, and banded ones such as trend filtering's, take time linear in
    their size. Mirrors in one plane that do not close within 360 are taken to generate O(2).

    Parameters
    ----------
    vectors : array_like or sparse matrix, shape (m, n)
        One a row. They may be of any lengths, repeated, and rounded to six decimals.

    Returns
    -------
    ReflectionGroup

    Raises
    ------
    RefusalError
        If a vector is zero or not finite, or the base needs too much dense algebra.

    Examples
    --------
    >>> import solver as sv
    >>> group = sv.reflection_group([[1, -1, 0], [0, 1, -1]])
    >>> group.name, group.order, group.description
    ('A2', 6, 'permutations of 3 coordinates')
    >>> group.majorizes([3, 0, 0], [1, 1, 1])
    True
    """
    rows = as_vectors(vectors)
    count, dimension = rows.shape
    if count == 0:
        return ReflectionGroup(dimension, [])
    if dimension == 2:
        # The plane is redrawn on every pointer move, so it avoids sparse matrices.
        planar = dense(rows)
        return ReflectionGroup(2, [_planar(_PLANE_COLUMNS, _PLANE_FRAME, planar, given=planar)])
    return _product_of_components(scipy.sparse.csr_array(rows))


def _product_of_components(given: Sparse) -> ReflectionGroup:
    rows = _directions(given)
    is_edge = np.logical_or(*nodes_and_edges(rows))
    if is_edge.all():
        return ReflectionGroup(rows.shape[1], [Permutations(rows)])
    labels, overlap = _orthogonal_components(rows)
    general = np.unique(labels[~is_edge])
    require_within(MAX_COMPONENTS, general.size, "orthogonal components", "this base")
    in_graph = ~np.isin(labels, general)
    factors: list[Factor] = [Permutations(rows[in_graph])] if in_graph.any() else []
    for done, label in enumerate(general):
        members = np.flatnonzero(labels == label)
        with step(done, general.size):
            factors.append(_irreducible(rows[members], given[members].data))
    return ReflectionGroup(rows.shape[1], factors, overlap)


def _irreducible(rows: Sparse, given: Floats) -> Factor:
    columns = np.flatnonzero(np.bincount(rows.indices))
    rows = rows[:, columns]
    rank = block_rank(rows, ANGLE_TOLERANCE, MAX_DECOMPOSED_ENTRIES)
    if rank > 2 and exact_cosines(_cosines(rows).data) is None:
        return Orthogonal(columns, rows, rank)

    task = "naming a component that may be finite"
    require_within(MAX_DECOMPOSED_ENTRIES, rows.shape[0] * columns.size, "entries", task)
    vectors = rows.toarray()
    if rank == 2:
        frame, _, _ = span(vectors, 2)
        return _planar(columns, frame, vectors, given)

    require_within(MAX_FINITE_COMPONENT, len(vectors), "vectors", task)
    roots = nearest_roots(vectors)
    if roots is None or (simple := simple_system(roots)) is None:
        return Orthogonal(columns, rows, rank)
    return Coxeter(columns, simple, misfit=float(np.linalg.norm(roots - vectors, axis=1).max()))


def _planar(columns: Ints, frame: Floats, vectors: Floats, given: Floats) -> Factor:
    across, up = frame @ vectors.T
    normals = np.arctan2(up, across)
    count = count_mirrors(normals, typed=_looks_typed(given))
    if count is None:
        return Orthogonal(columns, vectors, 2)
    return Dihedral(columns, frame, vectors, normals, count)


def _looks_typed(entries: Floats) -> bool:
    """Whether these were rounded to six decimals. Much shorter numbers are meant exactly."""
    values = entries.ravel().tolist()
    return all(round(v, 6) == v for v in values) and any(round(v, 3) != v for v in values)


def _directions(rows: Sparse) -> Sparse:
    """The rows at unit length, without their computed zeros."""
    units, _ = unit_rows(rows)
    units.data[abs(units.data) < COMPUTED_ZERO] = 0
    units.eliminate_zeros()
    return units


def _cosines(rows: Sparse) -> Sparse:
    """The inner products of unit rows."""
    count, columns = rows.shape
    well_filled = 10 * rows.nnz > count * columns
    if well_filled and count * max(count, columns) <= MAX_DECOMPOSED_ENTRIES:
        return scipy.sparse.csr_array(gram(rows.toarray()))
    products = int((np.bincount(rows.indices) ** 2).sum())
    require_within(3 * MAX_ENTRIES, products, "products", "comparing these vectors")
    return scipy.sparse.csr_array(rows @ rows.T)


def _orthogonal_components(rows: Sparse) -> tuple[Ints, float]:
    """A label for each unit row, and the largest cosine between rows whose labels differ."""
    sizes = abs(_cosines(rows))
    _, labels = scipy.sparse.csgraph.connected_components(sizes > ANGLE_TOLERANCE, directed=False)
    across = np.repeat(labels, np.diff(sizes.indptr)) != labels[sizes.indices]
    return labels.astype(np.int64), float(sizes.data[across].max(initial=0))
