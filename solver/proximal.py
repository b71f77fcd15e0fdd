"""A slow check that reaches the pairs which `fit` refuses."""

import numpy as np
from numpy.typing import ArrayLike

from solver._base.arrays import Floats
from solver._base.checks import as_point, require
from solver._base.progress import paced
from solver.errors import ConvergenceError
from solver.families.family import Family, as_family
from solver.fitting import fit
from solver.penalties.penalty import Penalty, as_penalty

MAX_STEPS, MOMENTUM = 2000, 0.5
# Of the data's size. Steps come to rest when the optimality conditions are met this nearly.
SETTLED = 1e-10


def proximal_means(x: ArrayLike, penalty: Penalty, family: Family) -> Floats:
    """The fitted means by accelerated proximal gradient steps, each a least-squares fit.

    It takes any family, but suits only a few values inside the family's range, and gives no
    duality gap. It raises ConvergenceError unless the steps come to rest.
    """
    data, penalty = as_point("x", x), as_penalty(penalty)
    as_family(family).check(data)
    require("x", data, ~np.isin(data, family.mean_range), "not be at an end of the family's range")
    family = family.given(data)
    theta = ahead = family.natural(data)
    strength, vector = family.coupling(theta) or (0.0, theta)
    step = 1 / float(family.curvature(theta).max() + max(strength, 0) * vector @ vector)
    rest = step * SETTLED * abs(data).max()
    for _ in paced(range(MAX_STEPS)):
        moved = fit(ahead + step * (data - family.mean(ahead)), step * penalty).mean
        if abs(moved - ahead).max() <= rest:
            return family.mean(moved)
        theta, ahead = moved, moved + MOMENTUM * (moved - theta)
    raise ConvergenceError(f"the means had not come to rest after {MAX_STEPS:,} proximal steps")
