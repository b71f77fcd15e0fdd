"""One example, fitted twice: by way of least squares, and by solving the family's own problem."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
import scipy

import solver as sv
from explorer.boards.verdicts.state import verdict_of
from explorer.data.families import FAMILIES
from explorer.data.penalties import PENALTIES
from explorer.drawing.axes import Array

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
    if verdict.refines or family.separable:
        direct = sv.fit(data, penalty, family, direct=True).mean
    else:
        direct = _solve_small(data, penalty, family.given(data))
    return Evidence(data, refined.mean, direct)


def _solve_small(data: Array, penalty: sv.Penalty, family: sv.Family) -> Array:
    """The means of a problem that `fit` does not offer, by a method fit only for a few values.

    The unknowns are theta, then the rise and the fall along each base vector.
    """
    vectors, intervals = penalty.base(data.size)
    count, size = vectors.shape
    prices = np.concatenate([intervals[:, 1], -intervals[:, 0]])
    linear = np.concatenate([-data, np.where(np.isinf(prices), 0, prices)])
    splits = np.hstack([vectors.toarray(), -np.eye(count), np.eye(count)])

    def objective(unknowns: Array) -> tuple[float, Array]:
        theta = unknowns[:size]
        slope = linear + np.pad(family.mean(theta), (0, 2 * count))
        return float(family.generator(theta).sum() + linear @ unknowns), slope

    found = scipy.optimize.minimize(
        objective,
        np.zeros(linear.size),
        method="SLSQP",
        jac=True,
        bounds=[(None, None)] * size + [(0, 0 if math.isinf(price) else None) for price in prices],
        constraints=scipy.optimize.LinearConstraint(splits, 0, 0),
        options={"ftol": 1e-13, "maxiter": 1000},
    )
    if not found.success:
        raise ValueError(f"The direct solve of this example did not converge: {found.message}.")
    return family.mean(found.x[:size])
