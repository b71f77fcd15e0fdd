"""Any finite irreducible group of rank three or more, found and worked through its simple roots."""

from collections import Counter

import numpy as np

from solver._base.arrays import Floats, Ints
from solver._base.progress import checkpoint, paced
from solver.geometry.groups.catalogue import component_kinds, coxeter_matrix, identify
from solver.geometry.groups.factor import Factor, length
from solver.geometry.groups.limits import ANGLE_TOLERANCE

# Mirrors of such a finite group meet at these angles and no others.
_COSINES = np.sin(np.radians(90 - np.array([90, 72, 60, 45, 36, 0])))
_COS_72 = _COSINES[1]
# An eigenvalue or singular value of exact unit roots below this is a zero.
_ROUNDING = 1e-10


class Coxeter(Factor):
    """The group of exact unit `simple_roots`, given in any order, whose diagram is connected."""

    def __init__(self, columns: Ints, simple_roots: Floats, misfit: float) -> None:
        self._kind, nodes = identify(coxeter_matrix(simple_roots))
        self.columns, self.kinds = columns, Counter([self._kind])
        self._roots, self.misfit = simple_roots[nodes], misfit

    def simple_roots(self) -> Floats:
        return self._roots

    def fold(self, x: Floats) -> Floats:
        # Each reflection leaves one mirror fewer between x and the chamber.
        rounding = np.finfo(float).eps * length(x)
        for _ in paced(range(self._kind.mirror_count)):
            heights = self._roots @ x
            wall = heights.argmin()
            if heights[wall] >= -rounding:
                break
            x = x - 2 * heights[wall] * self._roots[wall]
        return x

    def log10_orbit_size(self, x: Floats, tolerance: float) -> float:
        # The walls that hold a point of the chamber generate its stabilizer.
        walls = self._roots[self._roots @ self.fold(x) <= tolerance]
        stabilizer = component_kinds(coxeter_matrix(walls))
        return self._kind.log10_order - sum(kind.log10_order for kind in stabilizer)

    def orbit(self, x: Floats, tolerance: float) -> Floats:
        """Walk out from the chamber, entering each point only across the first wall it is behind.

        The walk is steered by a guide on the same walls as x and at height 1 above the others,
        so that no step hangs on the sign of a rounding error.
        """
        gram = self._roots @ self._roots.T
        points = self.fold(x)[np.newaxis]
        guides = (points @ self._roots.T > tolerance).astype(np.float64)
        levels: list[Floats] = []
        while len(points):
            checkpoint(len(levels) / self._kind.mirror_count)  # Each level crosses another mirror.
            levels.append(points)
            parents, walls = np.nonzero(guides > 0.5)
            guides = guides[parents] - 2 * guides[parents, walls, np.newaxis] * gram[walls]
            first = (guides < -0.5).argmax(axis=1) == walls
            guides, points, roots = guides[first], points[parents[first]], self._roots[walls[first]]
            points = points - 2 * np.vecdot(points, roots)[:, np.newaxis] * roots
        return np.concatenate(levels)


def exact_cosines(cosines: Floats) -> Floats | None:
    """Snap cosines to those of a finite group, or return None if one of them is too far off."""
    nearest = _COSINES[np.searchsorted((_COSINES[:-1] + _COSINES[1:]) / 2, np.abs(cosines))]
    exact: Floats = np.copysign(nearest, cosines)
    return exact if (np.abs(exact - cosines) <= ANGLE_TOLERANCE).all() else None


def nearest_roots(base: Floats) -> Floats | None:
    """Unit vectors beside the base whose angles are exact, so that errors cannot compound."""
    gram = exact_cosines(base @ base.T)
    if gram is None:
        return None
    values, vectors = np.linalg.eigh(gram)
    positive = values > _ROUNDING
    shape = vectors[:, positive] * np.sqrt(values[positive])
    # Turn that shape onto the base: the orthogonal Procrustes problem.
    left, _, right = np.linalg.svd(shape.T @ base, full_matrices=False)
    roots: Floats = shape @ left @ right
    return roots if np.linalg.norm(roots - base, axis=1).max() <= ANGLE_TOLERANCE else None


def simple_system(roots: Floats) -> Floats | None:
    """Simple roots of the group that `roots` generate, or None if it is infinite.

    This is Euclid's algorithm on mirrors. Fix a point on none of them, and keep trading a mirror
    for a nearer one that it generates with a mirror nearer still. The group never changes. Either
    an angle turns up that no finite group has, or the mirrors left are the walls of a chamber.
    """
    # Positive heights make a base that is already simple keep its own chamber.
    generic_heights = np.random.default_rng(0).uniform(1, 2, len(roots))
    point = np.linalg.lstsq(roots, generic_heights, rcond=_ROUNDING)[0]
    while True:
        checkpoint(0)  # Nothing shows how many trades are left.
        roots = roots * np.sign(roots @ point)[:, np.newaxis]
        heights = roots @ point
        gram = exact_cosines(roots @ roots.T)
        if gram is None:
            return None
        repeated = np.tril(gram == 1, -1).any(axis=1)
        if repeated.any():
            roots = roots[~repeated]
            continue
        # At an acute angle, trade r for its reflection r - 2 <r, s> s. Mirrors 72 degrees apart
        # are no neighbours either: trade r for their bisector r - s.
        multiples = np.where(gram == -_COS_72, 1, 2 * np.maximum(gram, 0))
        multiples[heights[:, np.newaxis] <= heights] = 0
        if not multiples.any():
            return roots
        traded_heights = np.abs(heights[:, np.newaxis] - multiples * heights)
        partners = np.where(multiples > 0, traded_heights, np.inf).argmin(axis=1)
        roots = roots - multiples[np.arange(len(roots)), partners, np.newaxis] * roots[partners]
        roots /= np.linalg.norm(roots, axis=1, keepdims=True)
