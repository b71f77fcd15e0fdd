import copy
import math
from typing import Self

import numpy as np

from solver._base.arrays import Floats
from solver._base.values import frozen
from solver.errors import RefusalError
from solver.families.family import Family


@frozen
class Multinomial(Family):
    """Counts with their total N fixed. The generator is N log sum e^theta.

    Theta is known only up to a constant. It takes no weights, ties or missing values.
    """

    name = "multinomial"
    separable = False
    mean_range = (0.0, math.inf)
    ignores_shifts = True

    _total = 1.0

    def given(self, x: Floats) -> Self:
        if not x.any():
            raise RefusalError("x must have a positive total for the multinomial family")
        family = copy.copy(self)
        family._store(_total=float(x.sum()))
        return family

    def generator(self, theta: Floats) -> Floats:
        return np.full_like(theta, self._total * np.logaddexp.reduce(theta) / theta.size)

    def mean(self, theta: Floats) -> Floats:
        odds = np.exp(theta - theta.max())
        return np.asarray(self._total * odds / odds.sum())

    def curvature(self, theta: Floats) -> Floats:
        # The Hessian's rank-one part only steers along the constant, which changes nothing.
        return self.mean(theta)

    def natural(self, mean: Floats) -> Floats:
        return np.log(mean / self._total)
