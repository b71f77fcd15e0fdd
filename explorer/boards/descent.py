"""The descent that boards show: it stops once a screen could not tell it from its goal."""

import math
from functools import partial
from typing import Any

from numpy.typing import ArrayLike

import solver as sv

# However short the way is, this much of it may be left at most.
MOST_LEFT = 0.01
# Relative to the point's length, a shorter way than this is rounding.
ROUNDING = 1e-12


def descend(x: ArrayLike, penalty: sv.Penalty, tolerance: float, **options: Any) -> sv.Descent:
    """`tolerance` is relative to the point's length, which for data far from 0 dwarfs the way."""
    walk = partial(sv.descend, x, penalty, **options)
    path = walk(tolerance=tolerance)
    way, length = math.dist(path.points[0], path.target), math.hypot(*path.points[0])
    if path.converged and math.dist(path.points[-1], path.target) > MOST_LEFT * way > 0:
        return walk(tolerance=max(MOST_LEFT * way / (length or way), ROUNDING))
    return path
