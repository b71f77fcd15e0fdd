"""What the solver asks of every kind of term."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Self

import numpy as np

from solver._base.arrays import Floats
from solver.families.family import Symmetry


@dataclass(slots=True)
class Term(ABC):
    """One summand of the support set Z: a simple convex set of coefficients, mapped into n values.

    Intervals on base vectors are one such set; a ball or an orbitope would be another. A penalty
    of your own needs no new kind: its `terms` can return those of the named penalties.
    """

    n: int
    """The number of values that it applies to."""

    @property
    @abstractmethod
    def count(self) -> int:
        """The number of coefficients."""

    @abstractmethod
    def support(self, theta: Floats) -> float:
        """Its part of the penalty: the greatest <z, theta> over its part of Z."""

    @abstractmethod
    def project(self, coefficients: Floats) -> Floats:
        """The nearest coefficients that give a point of its part of Z."""

    @abstractmethod
    def symmetry(self) -> Symmetry:
        """What a generator must have, to be unchanged by this term's reflections."""

    @abstractmethod
    def scaled(self, factor: float) -> Self:
        """The term times a factor from 0 to infinity. Constraints stay as they are."""

    @abstractmethod
    def radii(self) -> Floats:
        """How far from 0 the coefficients may go, leaving out what `scaled` does not change."""

    def holds_zero(self) -> bool:
        """Whether the coefficients may all be 0, so that the term is never negative."""
        return not self.project(np.zeros(self.count)).any()

    def simplified(self) -> tuple["Term", ...]:
        """The same set as a sum of terms of the most special kinds."""
        return (self,)

    def mixes(self, weights: Floats) -> bool:
        """Whether one of its reflections may mix points of different weights."""
        return True

    def gauge(self, z: Floats) -> float | None:
        """The least factor that scales it to hold z, if that has a closed form."""
        return None

    def unit(self) -> float:
        """The size of a coefficient that moves a point of Z by about 1."""
        return 1.0
