"""The families whose generator is a sum over points."""

import math

import numpy as np

from solver._base.arrays import Floats
from solver._base.checks import as_positive
from solver._base.values import frozen
from solver.families.family import Family, Symmetry


@frozen
class Gaussian(Family):
    """Least squares: the generator is theta^2 / 2, and theta is the mean."""

    name = "Gaussian"
    symmetry = Symmetry.ORTHOGONAL

    def generator(self, theta: Floats) -> Floats:
        return theta**2 / 2

    def mean(self, theta: Floats) -> Floats:
        return theta

    def curvature(self, theta: Floats) -> Floats:
        return np.ones_like(theta)

    def natural(self, mean: Floats) -> Floats:
        return mean

    def conjugate(self, mean: Floats) -> Floats:
        return self.generator(mean)

    def divergence(self, x: Floats, mean: Floats) -> Floats:
        # The general formula would cancel away every digit of data far from zero.
        return self.generator(x - mean)


@frozen
class Binomial(Family):
    """Proportions, with the numbers of trials as weights. The generator is log(1 + e^theta)."""

    name = "binomial"
    mean_range = (0.0, 1.0)

    def generator(self, theta: Floats) -> Floats:
        return np.logaddexp(0, theta)

    def mean(self, theta: Floats) -> Floats:
        return np.asarray(1 / (1 + np.exp(-theta)))

    def curvature(self, theta: Floats) -> Floats:
        return np.asarray(1 / (2 + 2 * np.cosh(theta)))

    def natural(self, mean: Floats) -> Floats:
        return np.log(mean) - np.log1p(-mean)

    def conjugate(self, mean: Floats) -> Floats:
        # It is symmetric about 1/2, and the general formula has its limit only at 0.
        return super().conjugate(np.minimum(mean, 1 - mean))


@frozen
class Poisson(Family):
    """Counts, or rates with their exposures as weights. The generator is e^theta."""

    name = "Poisson"
    mean_range = (0.0, math.inf)

    def generator(self, theta: Floats) -> Floats:
        return np.exp(theta)

    mean = curvature = generator

    def natural(self, mean: Floats) -> Floats:
        return np.log(mean)


@frozen
class NegativeBinomial(Family):
    """Counts with variance mean + mean^2 / size. The generator is -size * log(1 - e^theta).

    Parameters
    ----------
    size : float, optional
        Positive; the larger, the nearer to Poisson.
    """

    name = "negative binomial"
    mean_range = (0.0, math.inf)
    negative_natural = True

    size: float = 1.0

    def __post_init__(self) -> None:
        self._store(size=as_positive("size", self.size))

    def generator(self, theta: Floats) -> Floats:
        return self.size * np.log1p(1 / np.expm1(-theta))

    def mean(self, theta: Floats) -> Floats:
        return self.size / np.expm1(-theta)

    def curvature(self, theta: Floats) -> Floats:
        mean = self.mean(theta)
        return mean + mean**2 / self.size

    def natural(self, mean: Floats) -> Floats:
        return -np.log1p(self.size / abs(mean))


@frozen
class Gamma(Family):
    """Positive data with variance mean^2 / shape. The generator is -shape * log(-theta).

    Parameters
    ----------
    shape : float, optional
        Positive: 1 suits waiting times, and 1/2 squared Gaussian residuals.
    """

    name = "gamma"
    mean_range = (0.0, math.inf)
    negative_natural = True

    shape: float = 1.0

    def __post_init__(self) -> None:
        self._store(shape=as_positive("shape", self.shape))

    def generator(self, theta: Floats) -> Floats:
        return -self.shape * np.log(-theta)

    def mean(self, theta: Floats) -> Floats:
        return -self.shape / theta

    def curvature(self, theta: Floats) -> Floats:
        return self.shape / theta**2

    def natural(self, mean: Floats) -> Floats:
        # A mean of -0.0 must give -inf too.
        return -self.shape / abs(mean)


@frozen
class InverseGaussian(Family):
    """Positive data with variance mean^3 / shape. The generator is -sqrt(-2 shape theta).

    Parameters
    ----------
    shape : float, optional
        Positive; the larger, the less the data vary.
    """

    name = "inverse Gaussian"
    mean_range = (0.0, math.inf)
    negative_natural = True

    shape: float = 1.0

    def __post_init__(self) -> None:
        self._store(shape=as_positive("shape", self.shape))

    def generator(self, theta: Floats) -> Floats:
        return -np.sqrt(-2 * self.shape * theta)

    def mean(self, theta: Floats) -> Floats:
        return np.sqrt(-self.shape / (2 * theta))

    def curvature(self, theta: Floats) -> Floats:
        return self.mean(theta) ** 3 / self.shape

    def natural(self, mean: Floats) -> Floats:
        return -self.shape / (2 * mean**2)
