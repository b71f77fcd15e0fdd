"""The value of one piece of a fit, once its extent and the forces on it are known.

Sums are taken about an anchor, one of the piece's own data. That keeps the digits of data far from
zero, and makes the mean of equal data exact.
"""

from solver.algorithms.jit import at, kernel
from solver.arrays import Floats


@kernel
def level(anchor: float, weight: float, moment: float) -> float:
    """anchor + moment / weight, rounded so that equal means of whole numbers come out equal."""
    return anchor if moment == 0 else (anchor * weight + moment) / weight


@kernel
def summarise(
    x: Floats, weights: float | Floats, pull: float | Floats, start: int, stop: int
) -> tuple[float, float, float]:
    """The heaviest datum of start:stop, the weight, and the moment about that datum less pull."""
    heaviest = start
    for i in range(start + 1, stop):
        if at(weights, i) > at(weights, heaviest):
            heaviest = i
    anchor, weight, moment = at(x, heaviest), 0.0, 0.0
    for i in range(start, stop):
        weight += at(weights, i)
        moment += at(weights, i) * (at(x, i) - anchor) - at(pull, i)
    return anchor, weight, moment
