"""The families whose generator is not a sum over points, and which take no weights."""

import copy
import math
from typing import Self

import numpy as np

from solver._base.arrays import Floats
from solver._base.checks import as_number
from solver._base.values import frozen
from solver.errors import RefusalError
from solver.families.family import Family, Symmetry


@frozen
class Multinomial(Family):
    """Counts with their total N fixed. The generator is N log sum e^theta.

    Theta is known only up to a constant. It takes no weights, ties or missing values.
    """

    name = "multinomial"
    separable = False
    mean_range = (0.0, math.inf)
    ignores_shifts = True

    _total = 1.0

    def given(self, x: Floats) -> Self:
        if not x.any():
            raise RefusalError("x must have a positive total for the multinomial family")
        family = copy.copy(self)
        family._store(_total=float(x.sum()))
        return family

    def generator(self, theta: Floats) -> Floats:
        return np.full_like(theta, self._total * np.logaddexp.reduce(theta) / theta.size)

    def mean(self, theta: Floats) -> Floats:
        odds = np.exp(theta - theta.max())
        return np.asarray(self._total * odds / odds.sum())

    def curvature(self, theta: Floats) -> Floats:
        # The Hessian's rank-one part only steers along the constant, which changes nothing.
        return self.mean(theta)

    def natural(self, mean: Floats) -> Floats:
        return np.log(mean / self._total)


@frozen
class CorrelatedGaussian(Family):
    """Equally correlated data. The generator is theta' S theta / 2, with 1 on S's diagonal.

    Parameters
    ----------
    rho : float, optional
        Every other entry of S: below 1, and above -1 / (n - 1) for n values.
    """

    name = "correlated Gaussian"
    separable = False

    rho: float = 0.5

    def __post_init__(self) -> None:
        self._store(rho=as_number("rho", self.rho))
        if not -1 < self.rho < 1:
            raise RefusalError(f"rho must lie strictly between -1 and 1, but it is {self.rho:g}")

    @property
    def symmetry(self) -> Symmetry:
        # The generator depends on the norm and the sum alone.
        return Symmetry.CONTRASTS if self.rho else Symmetry.ORTHOGONAL

    def check(self, x: Floats) -> None:
        if 1 + (x.size - 1) * self.rho <= 0:
            least = f"{-1 / (x.size - 1):g} for {x.size} values"
            raise RefusalError(f"rho must exceed {least}, but it is {self.rho:g}")

    def generator(self, theta: Floats) -> Floats:
        return theta * self.mean(theta) / 2

    def mean(self, theta: Floats) -> Floats:
        return (1 - self.rho) * theta + self.rho * float(theta.sum())

    def curvature(self, theta: Floats) -> Floats:
        return np.full_like(theta, 1 - self.rho)

    def coupling(self, theta: Floats) -> tuple[float, Floats]:
        return self.rho, np.ones_like(theta)

    def natural(self, mean: Floats) -> Floats:
        shared = self.rho * float(mean.sum()) / (1 + (mean.size - 1) * self.rho)
        return (mean - shared) / (1 - self.rho)


@frozen
class NormPower(Family):
    """The generator ||theta||^p / p, which no rotation changes: it suits every solar penalty.

    Parameters
    ----------
    p : float, optional
        Greater than 1. At 2 this is least squares.
    """

    name = "norm power"
    symmetry = Symmetry.ORTHOGONAL
    separable = False

    p: float = 3.0

    def __post_init__(self) -> None:
        self._store(p=as_number("p", self.p))
        if not 1 < self.p < np.inf:
            raise RefusalError(f"p must be finite and greater than 1, but it is {self.p:g}")

    def generator(self, theta: Floats) -> Floats:
        return theta * self.mean(theta) / self.p

    def mean(self, theta: Floats) -> Floats:
        return theta * _norm_to(theta, self.p - 2)

    def curvature(self, theta: Floats) -> Floats:
        return np.full_like(theta, _norm_to(theta, self.p - 2))

    def coupling(self, theta: Floats) -> tuple[float, Floats]:
        return (self.p - 2) * _norm_to(theta, self.p - 4), theta

    def natural(self, mean: Floats) -> Floats:
        return mean * _norm_to(mean, (2 - self.p) / (self.p - 1))


def _norm_to(vector: Floats, power: float) -> float:
    norm = np.linalg.norm(vector)
    return float(norm**power) if norm else 0.0
