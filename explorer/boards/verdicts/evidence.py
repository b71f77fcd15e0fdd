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
    if verdict.has_fit:
        direct = sv.fit(data, penalty, family, direct=True).mean
    else:
        direct = sv.proximal_means(data, penalty, family)
    return Evidence(data, refined.mean, direct)
