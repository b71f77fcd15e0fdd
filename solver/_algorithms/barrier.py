"""The barrier that keeps each dual coordinate strictly inside its interval.

Row 0 of each array is for lower ends and row 1 for upper ones. `slack` is the distance to the end,
`price` its multiplier, and at a solution price[1] - price[0] is the jump. An infinite end has
infinite slack and no price. A step aims at slack * price = `aim`.
"""

import numpy as np

from solver._algorithms.intrinsics import larger
from solver._algorithms.jit import add, kernel
from solver._base.arrays import Floats


@kernel
def linearise(slack: Floats, price: Floats, jumps: Floats) -> tuple[Floats, Floats]:
    """The compliance and target of du = target + compliance * dalpha, for an aim of 0."""
    compliance, target = np.empty(jumps.size), np.empty(jumps.size)
    for j in range(jumps.size):
        compliance[j] = price[0, j] / slack[0, j] + price[1, j] / slack[1, j]
        target[j] = -jumps[j]
    return compliance, target


@kernel
def correct(slack: Floats, price: Floats, dual_step: Floats, aim: Floats, target: Floats) -> None:
    """Mehrotra's corrector: from a step aimed at 0, choose the true aim and move the target.

    The better that step would close the gap, the lower the aim. It also offsets the step's own
    second-order error.
    """
    fastest_fall, gap, error, ends = 1.0, 0.0, 0.0, 0
    for side in range(2):
        for j in range(dual_step.size):
            growth = (1 - 2 * side) * dual_step[j] / slack[side, j]
            priced = price[side, j] > 0
            product = slack[side, j] * price[side, j] if priced else 0.0
            fastest_fall = larger(fastest_fall, larger(-growth, 1 + growth))
            aim[side, j] = product * growth * (1 + growth)
            gap, error, ends = add(gap, product), add(error, aim[side, j]), ends + priced
    length = 1 / fastest_fall
    centre = (1 - length - length**2 * error / gap) ** 3 * gap / ends if gap > 0 else 0.0
    # The error is that of a full step, which says little about a very short one.
    trust = 1.0 if length > 0.1 else length
    for j in range(dual_step.size):
        aim[0, j], aim[1, j] = centre + trust * aim[0, j], centre + trust * aim[1, j]
        target[j] += aim[1, j] / slack[1, j] - aim[0, j] / slack[0, j]


@kernel
def price_step(slack: Floats, price: Floats, aim: Floats, dual_step: Floats) -> float:
    """Replace `aim` by the prices' step. Returns the length at which a slack or price reaches 0."""
    fastest_fall = 0.0
    for side in range(2):
        for j in range(dual_step.size):
            nearness = 1 / slack[side, j]
            growth = (1 - 2 * side) * dual_step[j] * nearness
            change = aim[side, j] * nearness - price[side, j] * (1 + growth)
            price_fall = -change / price[side, j] if price[side, j] > 0 else 0.0
            aim[side, j], fastest_fall = change, larger(fastest_fall, larger(-growth, price_fall))
    return 1 / fastest_fall


@kernel
def advance(
    slack: Floats, price: Floats, dual_step: Floats, change: Floats, length: float
) -> float:
    """Take the step, and return the gap, sum(slack * price)."""
    gap = 0.0
    for side in range(2):
        for j in range(dual_step.size):
            slack[side, j] += length * (1 - 2 * side) * dual_step[j]
            price[side, j] += length * change[side, j]
            gap = add(gap, slack[side, j] * price[side, j] if price[side, j] > 0 else 0.0)
    return gap


def binding_ends(slack: Floats, dual_step: Floats) -> Floats:
    """-1 or 1 where a step aimed at 0 would use up most of that end's slack (Tapia's indicator)."""
    at_upper, at_lower = dual_step > slack[1] / 2, -dual_step > slack[0] / 2
    return np.asarray(np.subtract(at_upper, at_lower, dtype=np.float64))
