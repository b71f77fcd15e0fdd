import numpy as np

from solver._base.arrays import Floats
from solver._base.values import frozen
from solver.families.family import Family
from solver.families.symmetry import Symmetry


@frozen
class Gaussian(Family):
    """Least squares: the generator is theta^2 / 2, and theta is the mean."""

    name = "Gaussian"

    @property
    def symmetry(self) -> Symmetry:
        return Symmetry.ORTHOGONAL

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
