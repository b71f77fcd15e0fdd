"""What a family declares: its generator, and a group that leaves that unchanged."""

import math
from abc import ABC, abstractmethod
from enum import Flag
from typing import ClassVar, Self

import numpy as np

from solver._base.arrays import Bools, Floats
from solver._base.checks import require
from solver._base.values import Value
from solver.errors import RefusalError


class Symmetry(Flag):
    """`needed in declared` says that one group lies within the other."""

    NONE = 0
    SIGNS = 0b0001
    """Changing the sign of any coordinate."""
    PERMUTATIONS = 0b0010
    """Reordering the coordinates."""
    CONTRASTS = 0b0110
    """Every orthogonal map that fixes the constant vectors, permutations included."""
    ORTHOGONAL = 0b1111
    """Every rotation and reflection."""


class Family(Value, ABC):
    """A strictly convex generator phi. The loss is sum(w * (phi(theta) - x * theta)).

    Families are values, equal when their arguments are. To add one, give a `name`, the generator,
    its first two derivatives and the inverse of the first. Each takes and returns one number per
    point; the solver calls them with NumPy's warnings about infinities off.

    Examples
    --------
    >>> import solver as sv
    >>> class Cosh(sv.Family):
    ...     name = "hyperbolic cosine"
    ...     generator = curvature = staticmethod(np.cosh)
    ...     mean, natural = staticmethod(np.sinh), staticmethod(np.arcsinh)
    >>> sv.fit([1, 3, 2], sv.Isotonic(), Cosh()).natural.round(2).tolist()
    [0.88, 1.65, 1.65]
    """

    name: ClassVar[str]
    """What messages call it, as in "the binomial family"."""
    separable: ClassVar[bool] = True
    """Whether the generator is a sum of one function of each coordinate."""
    mean_range: ClassVar[tuple[float, float]] = (-math.inf, math.inf)
    """The closed range of the data and of their means."""
    negative_natural: ClassVar[bool] = False
    """Whether the generator is finite only for theta < 0."""
    ignores_shifts: ClassVar[bool] = False
    """Whether adding a constant to theta leaves the loss, and so every mean, unchanged."""

    @property
    def symmetry(self) -> Symmetry:
        """A group that leaves the generator unchanged."""
        return Symmetry.PERMUTATIONS

    @abstractmethod
    def generator(self, theta: Floats) -> Floats:
        """Terms that add up to phi(theta)."""

    @abstractmethod
    def mean(self, theta: Floats) -> Floats:
        """The gradient of phi."""

    @abstractmethod
    def curvature(self, theta: Floats) -> Floats:
        """The second derivative: the variance of an observation of weight 1."""

    @abstractmethod
    def natural(self, mean: Floats) -> Floats:
        """The link, which inverts `mean`: infinite at an end of the range, never NaN."""

    def coupling(self, theta: Floats) -> tuple[float, Floats] | None:
        """(c, v), if the Hessian is diag(curvature) + c v v'."""
        return None

    def given(self, x: Floats) -> Self:
        """The family itself, unless its generator depends on a total of the data."""
        return self

    def limiting_mean(self, theta: Floats) -> Floats:
        """The mean, infinite where an extrapolated theta has left the generator's domain."""
        with np.errstate(all="ignore"):
            return self.mean(np.where(theta >= 0, -0.0, theta) if self.negative_natural else theta)

    def conjugate(self, mean: Floats) -> Floats:
        """Terms that add up to phi*(mean), which the dual problem minimises."""
        with np.errstate(all="ignore"):
            theta = self.natural(mean)
            return np.where(mean == 0, 0.0, mean * theta) - self.generator(theta)

    def divergence(self, x: Floats, mean: Floats) -> Floats:
        """Terms that add up to half the deviance of x from `mean`."""
        with np.errstate(all="ignore"):
            excess = self.conjugate(x) - self.conjugate(mean) - self.natural(mean) * (x - mean)
        return np.where(x == mean, 0.0, np.where(np.isnan(excess), np.inf, excess))

    def admits(self, x: Floats) -> Bools:
        """For each value, whether it is missing or could be a mean of this family."""
        low, high = self.mean_range
        return ~((x < low) | (x > high))

    @property
    def range_in_words(self) -> str:
        """Such as "0 or more"."""
        low, high = self.mean_range
        return f"{low:g} or more" if high == math.inf else f"from {low:g} to {high:g}"

    def check(self, x: Floats) -> None:
        """Raise RefusalError unless it admits every value."""
        if is_bounded(self):
            require("x", x, self.admits(x), f"be {self.range_in_words} for the {self.name} family")


def is_bounded(family: Family) -> bool:
    """Whether the range of its means has an end."""
    return family.mean_range != (-math.inf, math.inf)


def mean_at_zero(family: Family) -> float:
    """The mean at theta = 0, towards which a lasso shrinks."""
    return math.inf if family.negative_natural else float(family.mean(np.zeros(1))[0])


def as_family(family: Family) -> Family:
    if not isinstance(family, Family):
        raise RefusalError(f"family must be a family such as Poisson(), not {family!r}")
    return family
