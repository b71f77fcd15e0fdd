import math

import numpy as np

from solver._base.arrays import Floats
from solver._base.values import frozen
from solver.families.family import Family


@frozen
class Poisson(Family):
    """Counts, or rates with their exposures as weights. The generator is e^theta."""

    name = "Poisson"
    mean_range = (0.0, math.inf)

    def generator(self, theta: Floats) -> Floats:
        return np.exp(theta)

    def mean(self, theta: Floats) -> Floats:
        return np.exp(theta)

    def curvature(self, theta: Floats) -> Floats:
        return np.exp(theta)

    def natural(self, mean: Floats) -> Floats:
        return np.log(mean)
