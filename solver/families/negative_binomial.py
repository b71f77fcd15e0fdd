import math

import numpy as np

from solver.arrays import Floats
from solver.checks import as_positive
from solver.families.family import Family


class NegativeBinomial(Family):
    """Counts with variance mean + mean^2 / size: -size * log(1 - e^theta)."""

    name = "negative binomial"
    mean_range = (0.0, math.inf)
    negative_natural = True

    def __init__(self, size: float = 1.0) -> None:
        self.size = as_positive("size", size)

    def generator(self, theta: Floats) -> Floats:
        return self.size * np.log1p(1 / np.expm1(-theta))

    def mean(self, theta: Floats) -> Floats:
        return self.size / np.expm1(-theta)

    def curvature(self, theta: Floats) -> Floats:
        mean = self.mean(theta)
        return mean + mean**2 / self.size

    def natural(self, mean: Floats) -> Floats:
        return -np.log1p(self.size / abs(mean))
