"""The barrier that keeps each dual coordinate strictly inside its interval.

Row 0 of each array is for lower ends and row 1 for upper ones. `slack` is the distance to the end,
and at a solution the jump is the difference of the ends' Lagrange multipliers. An infinite end has
infinite slack and a multiplier of 0. A step aims at slack * multiplier = `aim`.
"""

import numpy as np

from solver._algorithms.jit import add, kernel, larger
from solver._base.arrays import Floats


@kernel
def linearise(slack: Floats, multiplier: Floats, jumps: Floats) -> tuple[Floats, Floats]:
    """The two coefficients of du = target + dual_hessian * dalpha, for an aim of 0."""
    dual_hessian, target = np.empty(jumps.size), np.empty(jumps.size)
    for j in range(jumps.size):
        dual_hessian[j] = multiplier[0, j] / slack[0, j] + multiplier[1, j] / slack[1, j]
        target[j] = -jumps[j]
    return dual_hessian, target


@kernel
def correct(
    slack: Floats, multiplier: Floats, dual_step: Floats, aim: Floats, target: Floats
) -> None:
    """Mehrotra's corrector: from a step aimed at 0, choose the true aim and move the target.

    The better that step would close the gap, the lower the aim. It also offsets the step's own
    second-order error.
    """
    fastest_fall, gap, error, ends = 1.0, 0.0, 0.0, 0
    for side in range(2):
        for j in range(dual_step.size):
            growth = (1 - 2 * side) * dual_step[j] / slack[side, j]
            finite = multiplier[side, j] > 0
            product = slack[side, j] * multiplier[side, j] if finite else 0.0
            fastest_fall = larger(fastest_fall, larger(-growth, 1 + growth))
            aim[side, j] = product * growth * (1 + growth)
            gap, error, ends = add(gap, product), add(error, aim[side, j]), ends + finite
    length = 1 / fastest_fall
    centre = (1 - length - length**2 * error / gap) ** 3 * gap / ends if gap > 0 else 0.0
    # The error is that of a full step, which says little about a very short one.
    trust = 1.0 if length > 0.1 else length
    for j in range(dual_step.size):
        aim[0, j], aim[1, j] = centre + trust * aim[0, j], centre + trust * aim[1, j]
        target[j] += aim[1, j] / slack[1, j] - aim[0, j] / slack[0, j]


@kernel
def multiplier_step(slack: Floats, multiplier: Floats, aim: Floats, dual_step: Floats) -> float:
    """Replace `aim` by the multipliers' step. Returns the length at which anything reaches 0."""
    fastest_fall = 0.0
    for side in range(2):
        for j in range(dual_step.size):
            nearness = 1 / slack[side, j]
            growth = (1 - 2 * side) * dual_step[j] * nearness
            change = aim[side, j] * nearness - multiplier[side, j] * (1 + growth)
            fall = -change / multiplier[side, j] if multiplier[side, j] > 0 else 0.0
            aim[side, j], fastest_fall = change, larger(fastest_fall, larger(-growth, fall))
    return 1 / fastest_fall


@kernel
def advance(
    slack: Floats, multiplier: Floats, dual_step: Floats, change: Floats, length: float
) -> float:
    """Take the step, and return the gap, sum(slack * multiplier)."""
    gap = 0.0
    for side in range(2):
        for j in range(dual_step.size):
            slack[side, j] += length * (1 - 2 * side) * dual_step[j]
            multiplier[side, j] += length * change[side, j]
            gap = add(gap, slack[side, j] * multiplier[side, j] if multiplier[side, j] > 0 else 0.0)
    return gap


def binding_ends(slack: Floats, dual_step: Floats) -> Floats:
    """-1 or 1 where a step aimed at 0 would use up most of that end's slack (Tapia's indicator)."""
    at_upper, at_lower = dual_step > slack[1] / 2, -dual_step > slack[0] / 2
    return np.asarray(np.subtract(at_upper, at_lower, dtype=np.float64))
