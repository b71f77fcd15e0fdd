import numpy as np

from solver._base.arrays import Floats
from solver._base.values import frozen
from solver.families.family import Family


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
