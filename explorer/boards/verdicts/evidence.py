"""One example, fitted twice: by way of least squares, and by solving the family's own problem."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

import solver as sv
from explorer.arrays import Array
from explorer.boards.shared.fitting import verdict_of
from explorer.catalogue import FAMILIES, PENALTIES

# Made up, to lie on both sides of each family's mean at theta = 0.
RATES = np.array([0.5, 1.5, 0.5, 3, 2, 7, 9, 6, 8, 3, 4, 1])
LAMBDA, SPARSITY = 1.5, 0.5
MAX_STEPS, MOMENTUM, SETTLED = 2000, 0.5, 1e-9


class Evidence(NamedTuple):
    data: Array
    refined: Array
    """Where refinement fails, the least-squares fit taken naively for the means."""
    direct: Array

    @property
    def difference(self) -> float:
        return float(abs(self.refined - self.direct).max())


def example(penalty: str, family: str) -> tuple[Array, sv.Penalty]:
    """The rates moved into the family's range, and a penalty on the same scale."""
    low, high = FAMILIES[family].family().mean_range
    scale = 1.0 if math.isinf(high) else high / 10
    data = scale * RATES - 3 * math.isinf(low)
    return data, PENALTIES[penalty].penalty(scale * LAMBDA, scale * SPARSITY)


@cache
def evidence_for(penalty_name: str, family_name: str) -> Evidence | None:
    verdict = verdict_of(penalty_name, family_name)
    if verdict.kind == "undefined":
        return None
    (data, penalty), family = example(penalty_name, family_name), FAMILIES[family_name].family()
    least_squares = sv.fit(data, penalty)
    refined = least_squares.refine(family) if verdict.refines else least_squares
    if verdict.refines or family.separable:
        direct = sv.fit(data, penalty, family, direct=True).mean
    else:
        direct = _solve_small(data, penalty, family.given(data))
    return Evidence(data, refined.mean, direct)


def _solve_small(data: Array, penalty: sv.Penalty, family: sv.Family) -> Array:
    """The means of a problem that `fit` refuses, by accelerated proximal gradient steps.

    Each step is a least-squares fit, and only the optimum stays where it is.
    """
    theta = ahead = family.natural(data)
    strength, vector = family.coupling(theta) or (0.0, theta)
    step = 1 / float(family.curvature(theta).max() + strength * vector @ vector)
    for _ in range(MAX_STEPS):
        moved = sv.fit(ahead + step * (data - family.mean(ahead)), step * penalty).mean
        if abs(moved - ahead).max() < SETTLED:
            return family.mean(moved)
        theta, ahead = moved, moved + MOMENTUM * (moved - theta)
    raise sv.RefusalError("The direct solve of this example did not converge.")
