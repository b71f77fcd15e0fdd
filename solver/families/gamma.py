import math

import numpy as np

from solver._base.arrays import Floats
from solver._base.checks import as_positive
from solver._base.values import frozen
from solver.families.family import Family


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
