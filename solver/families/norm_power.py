import numpy as np

from solver._base.arrays import Floats
from solver._base.checks import as_number
from solver._base.values import frozen
from solver.errors import RefusalError
from solver.families.family import Family
from solver.families.symmetry import Symmetry


@frozen
class NormPower(Family):
    """The generator ||theta||^p / p, which no rotation changes: it suits every solar penalty.

    Parameters
    ----------
    p : float, optional
        Greater than 1. At 2 this is least squares.
    """

    name = "norm power"
    separable = False

    p: float = 3.0

    def __post_init__(self) -> None:
        self._store(p=as_number("p", self.p))
        if not 1 < self.p < np.inf:
            raise RefusalError(f"p must be finite and greater than 1, but it is {self.p:g}")

    @property
    def symmetry(self) -> Symmetry:
        return Symmetry.ORTHOGONAL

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
