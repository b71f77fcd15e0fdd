"""A reflection group, as the product of factors that act on orthogonal subspaces."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from solver._base.arrays import Floats, Ints
from solver._base.checks import as_point, require_within
from solver._base.values import lazy
from solver.errors import RefusalError
from solver.geometry.groups import naming
from solver.geometry.groups.catalogue import Kind, coxeter_matrix
from solver.geometry.groups.dihedral import Dihedral
from solver.geometry.groups.factor import Factor, length
from solver.geometry.groups.limits import MAX_ENTRIES, MAX_ORBIT, POINT_TOLERANCE


class ReflectionGroup:
    """The smallest closed group that holds the reflections along a base (Definition 4.7).

    Make one with `reflection_group` or `Penalty.group`. It acts on `dimension` coordinates.
    """

    def __init__(self, dimension: int, factors: Sequence[Factor], overlap: float = 0.0) -> None:
        self.dimension = dimension
        self._factors = factors
        self._overlap = overlap  # the largest cosine between base vectors of different factors
        self._kinds: Counter[Kind] = Counter()
        for factor in factors:
            self._kinds.update(factor.kinds)

    def __repr__(self) -> str:
        return f"<ReflectionGroup {self.name} in dimension {self.dimension}>"

    @property
    def name(self) -> str:
        """Such as "trivial", "H3", "B2 x A1^5" or "O(98)". In the plane, B2 goes by "I2(4)"."""
        return naming.name(self._kinds, self.dimension)

    @property
    def description(self) -> str:
        """One plain phrase, such as "permutations of 5 coordinates"."""
        if len(self._factors) == 1:
            return self._factors[0].describe()
        return naming.describe(self._kinds)

    @property
    def finite(self) -> bool:
        """Whether it has finitely many elements."""
        return all(kind.finite for kind in self._kinds)

    @property
    def rank(self) -> int:
        """The dimension of the base's span."""
        return sum(kind.rank * power for kind, power in self._kinds.items())

    @lazy
    def order(self) -> int | float:
        """The exact number of elements, or `math.inf`. It can be too long to print."""
        orders = (kind.order**power for kind, power in self._kinds.items())
        return math.prod(orders) if self.finite else math.inf

    @property
    def log10_order(self) -> float:
        """The logarithm of `order`, which is quick at any size."""
        logs = (kind.log10_order * power for kind, power in self._kinds.items())
        return math.fsum(logs) if self.finite else math.inf

    @property
    def mirror_count(self) -> int | float:
        """The number of reflections in it, or `math.inf`."""
        counts = (kind.mirror_count * power for kind, power in self._kinds.items())
        return sum(counts) if self.finite else math.inf

    @property
    def simple_roots(self) -> Floats:
        """The inward unit normals of the fundamental chamber's walls, one a row.

        They come component by component, each along the longest path of its Coxeter diagram,
        followed by the node off that path if there is one.
        """
        self._require_listable("simple_roots", self.rank)
        roots, row = np.zeros((self.rank, self.dimension)), 0
        for factor in self._factors:
            block = factor.simple_roots()
            roots[row : row + len(block), factor.columns] = block
            row += len(block)
        return roots

    @property
    def coxeter_matrix(self) -> Ints:
        """Entry (i, j) is m where the mirrors of simple roots i and j meet at pi / m."""
        return coxeter_matrix(self.simple_roots)

    @property
    def roots(self) -> Floats:
        """Both unit normals of every mirror, one a row."""
        self._require_listable("roots", 2 * self.mirror_count)
        orbits, unseen = [np.empty((0, self.dimension))], self.simple_roots
        while len(unseen):
            orbits.append(self.orbit(unseen[0]))
            unseen = unseen[(orbits[-1] @ unseen.T).max(axis=0) < 1 - POINT_TOLERANCE]
        return np.concatenate(orbits)

    @property
    def mirror_angles(self) -> Floats:
        """The angles in [0, pi) of the mirror lines of a finite group in the plane, sorted."""
        dihedral = self._dihedral("mirror_angles")
        return dihedral.mirror_angles() if dihedral else np.empty(0)

    def word(self, x: ArrayLike) -> list[int]:
        """The fewest reflections that carry the fundamental chamber to one that holds x.

        They are indices into the base, applied in list order. For finite groups in the plane.
        """
        dihedral, point = self._dihedral("word"), as_point("x", x, self.dimension)
        return dihedral.word(point, self._tolerance * length(point)) if dihedral else []

    def representative(self, x: ArrayLike) -> Floats:
        """The one image of x in the fundamental chamber, which for O(k) is a ray."""
        return self._fold(as_point("x", x, self.dimension))

    def orbit(self, x: ArrayLike) -> Floats:
        """The distinct images of x, one a row; in the plane, counter-clockwise.

        Raises RefusalError at once if they are infinitely many, over a million, or too big to hold.
        """
        point = as_point("x", x, self.dimension)
        tolerance = self._tolerance * length(point)
        if not self._orbits_are_small:
            self._require_small_orbit(point, tolerance)
        if len(self._factors) == 1 and self.dimension == 2:
            # The plane is redrawn on every pointer move, and has no product to build.
            return self._factors[0].orbit(point, tolerance)
        points = point[np.newaxis]
        for factor in self._factors:
            part = point[factor.columns]
            images = factor.orbit(part, tolerance)
            others = points[:, np.newaxis, factor.columns] - part
            points = np.repeat(points, len(images), axis=0)
            points[:, factor.columns] = (others + images).reshape(len(points), -1)
        return points

    def majorizes(self, x: ArrayLike, y: ArrayLike) -> bool:
        """Whether y lies in the orbitope of x, the convex hull of its orbit (Definition 2.4).

        That is so when, in the chamber, x - y is a nonnegative combination of simple roots. The
        tolerance is 1e-10 of the points' length, and wider for a base given to fewer digits.
        """
        upper, lower = as_point("x", x, self.dimension), as_point("y", y, self.dimension)
        rest = self._fold(upper) - self._fold(lower)
        for factor in self._factors:
            rest[factor.columns] -= factor.positive_part(rest[factor.columns])
        return length(rest) <= self._tolerance * max(length(upper), length(lower))

    @lazy
    def _tolerance(self) -> float:
        misfit = max([self._overlap, *(factor.misfit for factor in self._factors)])
        # A product of a few reflections is off by a few times as much as their mirrors are.
        return POINT_TOLERANCE + 20 * misfit

    @lazy
    def _orbits_are_small(self) -> bool:
        return self.log10_order < math.log10(min(MAX_ORBIT, MAX_ENTRIES / self.dimension))

    def _fold(self, point: Floats) -> Floats:
        image = point.copy()
        for factor in self._factors:
            image[factor.columns] = factor.fold(image[factor.columns])
        return image

    def _dihedral(self, wanted: str) -> Dihedral | None:
        """The only factor of a finite group in the plane, unless it is trivial."""
        if self.dimension != 2 or not self.finite:
            raise RefusalError(f"{wanted} needs a finite group in the plane, but this is {self!r}")
        return next((factor for factor in self._factors if isinstance(factor, Dihedral)), None)

    def _require_listable(self, wanted: str, rows: float) -> None:
        if not self.finite:
            raise RefusalError(f"{wanted} needs a finite group, but this is {self.name}")
        require_within(MAX_ENTRIES, int(rows) * self.dimension, "entries", wanted)

    def _require_small_orbit(self, point: Floats, tolerance: float) -> None:
        digits = sum(f.log10_orbit_size(point[f.columns], tolerance) for f in self._factors)
        if digits == math.inf:
            raise RefusalError(f"the orbit of x under {self.name} is infinite")
        task = "the orbit of x"
        if digits > 12:
            needed = f"about 10^{digits:.0f} points"
            raise RefusalError(f"{task} needs {needed}; the limit is {MAX_ORBIT:,}")
        size = round(10**digits)
        require_within(MAX_ORBIT, size, "points", task)
        require_within(MAX_ENTRIES, size * self.dimension, "entries", task)
