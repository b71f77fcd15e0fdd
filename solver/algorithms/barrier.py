"""The barrier that keeps each dual coordinate strictly inside its interval.

Row 0 of each array is for lower ends and row 1 for upper ones. `slack` is the distance to the end,
`price` its multiplier, and at a solution price[1] - price[0] is the jump. An infinite end has
infinite slack and no price. A step aims at slack * price = `aim`.
"""

import numpy as np

from solver.algorithms.jit import kernel
from solver.arrays import Floats


@kernel
def linear_law(slack: Floats, aim: Floats, jumps: Floats, target: Floats) -> None:
    """Fill in the target of du = target + compliance * dalpha."""
    for j in range(jumps.size):
        target[j] = aim[1, j] / slack[1, j] - aim[0, j] / slack[0, j] - jumps[j]


@kernel
def compliance_of(slack: Floats, price: Floats) -> Floats:
    return price[0] / slack[0] + price[1] / slack[1]


@kernel
def price_step(slack: Floats, price: Floats, aim: Floats, dual_step: Floats, out: Floats) -> float:
    """Fill in the prices' step, and return the length at which a slack or price would reach 0."""
    fastest_fall = 0.0
    for side in range(2):
        inwards = 1.0 - 2.0 * side
        for j in range(dual_step.size):
            if price[side, j] > 0:
                growth = inwards * dual_step[j] / slack[side, j]
                change = aim[side, j] / slack[side, j] - price[side, j] * (1 + growth)
                out[side, j] = change
                fastest_fall = max(fastest_fall, -growth, -change / price[side, j])
    return 1 / fastest_fall


@kernel
def correct(
    slack: Floats, price: Floats, dual_step: Floats, change: Floats, length: float, aim: Floats
) -> float:
    """Set `aim` against the step's second-order error; return sum(slack * price) after the step."""
    total = 0.0
    for side in range(2):
        inwards = 1.0 - 2.0 * side
        for j in range(dual_step.size):
            if price[side, j] > 0:
                moved = inwards * dual_step[j]
                aim[side, j] = -moved * change[side, j]
                total += (slack[side, j] + length * moved) * (
                    price[side, j] + length * change[side, j]
                )
    return total


@kernel
def advance(
    slack: Floats, price: Floats, dual_step: Floats, change: Floats, length: float
) -> float:
    """Take the step, and return sum(slack * price)."""
    total = 0.0
    for side in range(2):
        inwards = 1.0 - 2.0 * side
        for j in range(dual_step.size):
            if price[side, j] > 0:
                slack[side, j] += length * inwards * dual_step[j]
                price[side, j] += length * change[side, j]
                total += slack[side, j] * price[side, j]
    return total


def binding_ends(slack: Floats, dual_step: Floats) -> Floats:
    """-1 or 1 where a step aimed at 0 would use up most of that end's slack (Tapia's indicator)."""
    return (dual_step > slack[1] / 2).astype(np.float64) - (-dual_step > slack[0] / 2)
