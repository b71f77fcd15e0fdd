import numpy as np

from solver._base.arrays import Floats
from solver._base.checks import as_number
from solver._base.values import frozen
from solver.errors import RefusalError
from solver.families.family import Family
from solver.families.symmetry import Symmetry


@frozen
class CorrelatedGaussian(Family):
    """Equally correlated data. The generator is theta' S theta / 2, with 1 on S's diagonal.

    Parameters
    ----------
    rho : float, optional
        Every other entry of S: below 1, and above -1 / (n - 1) for n values.
    """

    name = "correlated Gaussian"
    separable = False

    rho: float = 0.5

    def __post_init__(self) -> None:
        self._store(rho=as_number("rho", self.rho))
        if not -1 < self.rho < 1:
            raise RefusalError(f"rho must lie strictly between -1 and 1, but it is {self.rho:g}")

    @property
    def symmetry(self) -> Symmetry:
        # The generator depends on the norm and the sum alone.
        return Symmetry.CONTRASTS if self.rho else Symmetry.ORTHOGONAL

    def check(self, x: Floats) -> None:
        if 1 + (x.size - 1) * self.rho <= 0:
            raise RefusalError(
                f"rho must exceed {-1 / (x.size - 1):g} for {x.size} values, but it is {self.rho:g}"
            )

    def generator(self, theta: Floats) -> Floats:
        return theta * self.mean(theta) / 2

    def mean(self, theta: Floats) -> Floats:
        return (1 - self.rho) * theta + self.rho * float(theta.sum())

    def curvature(self, theta: Floats) -> Floats:
        return np.full_like(theta, 1 - self.rho)

    def coupling(self, theta: Floats) -> tuple[float, Floats]:
        return self.rho, np.ones_like(theta)

    def natural(self, mean: Floats) -> Floats:
        shared = self.rho * float(mean.sum()) / (1 + (mean.size - 1) * self.rho)
        return (mean - shared) / (1 - self.rho)
