import math

import numpy as np

from solver._base.arrays import Floats
from solver._base.checks import as_positive
from solver._base.values import frozen
from solver.families.family import Family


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
