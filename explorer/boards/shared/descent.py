"""The descent that boards show: it stops once a screen could not tell it from its goal."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import solver as sv
from explorer.arrays import Array
from explorer.words import count, number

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


def mapped(path: sv.Descent, change: Callable[[Array], Array]) -> sv.Descent:
    """The same path in other coordinates."""
    points, reflections, target = map(change, (path.points, path.reflections, path.target))
    return replace(path, points=points, reflections=reflections, target=target)


def outcome(path: sv.Descent, goal: str, norm: float = 2) -> str:
    """How a descent ended, in a sentence that calls its target `goal`.

    Where values are drawn side by side, the distance that one sees is the maximum norm.
    """
    steps = count(len(path.weights), "step")
    left = float(np.linalg.norm(path.points[-1] - path.target, norm))
    if not path.converged:
        return f"Descent was cut short after {steps}, still {number(left, 2)} from {goal}."
    if not len(path.weights):
        return f"Descent starts at {goal}, and needs no step."
    arrived = left <= ROUNDING * math.hypot(*path.points[0])
    arrives = "reaches" if arrived else f"comes within {number(left, 1)} of"
    short = int(path.stopped_short.sum())
    stops = f", {short:,} stopped short by an interval" if short else ""
    return f"Reflecting and averaging {arrives} {goal} in {steps}{stops}."
