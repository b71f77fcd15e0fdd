import math

import numpy as np

from solver.arrays import Floats
from solver.checks import as_positive
from solver.families.family import Family


class Gamma(Family):
    """-shape * log(-theta). Shape 1 suits waiting times, and 1/2 squared Gaussian residuals."""

    name = "gamma"
    mean_range = (0.0, math.inf)
    negative_natural = True

    def __init__(self, shape: float = 1.0) -> None:
        self.shape = as_positive("shape", shape)

    def generator(self, theta: Floats) -> Floats:
        return -self.shape * np.log(-theta)

    def mean(self, theta: Floats) -> Floats:
        return -self.shape / theta

    def curvature(self, theta: Floats) -> Floats:
        return self.shape / theta**2

    def natural(self, mean: Floats) -> Floats:
        # A mean of -0.0 must give -inf too.
        return -self.shape / abs(mean)
