import math

import numpy as np

from solver._base.arrays import Floats
from solver._base.checks import as_positive
from solver._base.values import frozen
from solver.families.family import Family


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
