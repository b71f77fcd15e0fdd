"""Any finite irreducible group, worked through its simple roots."""

from collections import Counter

import numpy as np

from solver._base.arrays import Floats, Ints
from solver._base.progress import checkpoint, paced
from solver.geometry.groups.diagram import component_kinds, coxeter_matrix, identify
from solver.geometry.groups.factor import Factor, length


class Coxeter(Factor):
    """The group of exact unit `simple_roots`, given in any order, whose diagram is connected."""

    def __init__(self, columns: Ints, simple_roots: Floats, misfit: float) -> None:
        self._kind, nodes = identify(coxeter_matrix(simple_roots))
        self.columns, self.kinds = columns, Counter([self._kind])
        self._roots, self._misfit = simple_roots[nodes], misfit

    @property
    def misfit(self) -> float:
        return self._misfit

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
