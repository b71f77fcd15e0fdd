"""What each factor of a reflection group can do."""

from abc import ABC, abstractmethod
from collections import Counter

import numpy as np

from solver._base.arrays import Floats, Ints
from solver._base.values import lazy
from solver.geometry.groups.catalogue import Kind
from solver.geometry.groups.naming import describe


class Factor(ABC):
    """A subgroup whose roots are orthogonal to those of every other factor.

    It touches only its `columns`, and its methods take and give points cut down to those.
    """

    columns: Ints
    kinds: Counter[Kind]

    @lazy
    def misfit(self) -> float:
        """How far the base, as it was given, may lie from this factor's exact roots."""
        return 0.0

    def describe(self) -> str:
        return describe(self.kinds)

    @abstractmethod
    def simple_roots(self) -> Floats:
        """The inward unit normals of the fundamental chamber's walls."""

    @abstractmethod
    def fold(self, x: Floats) -> Floats:
        """The image of x in the fundamental chamber."""

    @abstractmethod
    def log10_orbit_size(self, x: Floats, tolerance: float) -> float:
        """A point within `tolerance` of a mirror counts as lying on it."""

    @abstractmethod
    def orbit(self, x: Floats, tolerance: float) -> Floats:
        """The distinct images of a point whose orbit is finite."""

    def positive_part(self, x: Floats) -> Floats:
        """Project x onto the simple roots' span, and keep the terms with positive coefficients."""
        roots = self.simple_roots()
        coefficients = np.linalg.solve(roots @ roots.T, roots @ x)
        return np.asarray(np.maximum(coefficients, 0) @ roots)


def length(x: Floats) -> float:
    """The Euclidean norm, free of overflow and underflow."""
    return float(np.hypot.reduce(x, initial=0.0))
