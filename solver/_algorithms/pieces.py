"""The value of one piece of a fit, once its extent and the dual at each end are known.

Sums are taken about an anchor, the piece's heaviest datum. That keeps the digits of data far from
zero, and makes the mean of equal data exact.
"""

from typing import TypeAlias

import numpy as np

from solver._algorithms.jit import add, at, inline
from solver._base.arrays import Floats, OneOrEach

# A chain's x, weights and linear term.
Points: TypeAlias = tuple[Floats, OneOrEach, OneOrEach]

# The direction of the step into a piece.
UP, DOWN = 1.0, -1.0
# Numbers closer than this, relative to the terms they are summed from, count as tied.
ROUNDING = 4 * float(np.finfo(np.float64).eps)


@inline
def level(anchor: float, weight: float, moment: float) -> float:
    """anchor + moment / weight, rounded so that equal means of whole numbers come out equal."""
    return anchor if moment == 0 else (anchor * weight + moment) / weight


@inline
def after(previous: float, step: float, value: float) -> float:
    """The value, unless rounding has put it on the wrong side of the previous piece."""
    return previous if step * value < step * previous else value


@inline
def settle(points: Points, lift: float, step: float, start: int, stop: int, fit: Floats) -> None:
    """Fill in fit[start:stop], a piece of a chain whose dual grows by `lift` from end to end."""
    x, weights, linear = points
    if stop - start == 1:  # the common case on smooth data, spared the loops
        anchor, weight, moment = at(x, start), at(weights, start), -at(linear, start)
    else:
        heaviest = start
        for i in range(start + 1, stop):
            if at(weights, i) > at(weights, heaviest):
                heaviest = i
        anchor = at(x, heaviest)
        weight, moment = sums(points, anchor, start, stop)
    moment += lift
    value = level(anchor, weight, moment)
    if start > 0:
        previous = at(fit, start - 1)
        value = previous if weight == moment == 0 else after(previous, step, value)
    fill(fit, start, stop, value)


@inline
def sums(points: Points, anchor: float, start: int, stop: int) -> tuple[float, float]:
    """sum(w) and sum(w (x - anchor) - linear), over start:stop."""
    x, weights, linear = points
    weight = moment = 0.0
    for i in range(start, stop):
        weight = add(weight, at(weights, i))
        moment = add(moment, at(weights, i) * (at(x, i) - anchor) - at(linear, i))
    return weight, moment


@inline
def fill(fit: Floats, start: int, stop: int, value: float) -> None:
    for i in range(start, stop):
        fit[np.uint64(i)] = value
