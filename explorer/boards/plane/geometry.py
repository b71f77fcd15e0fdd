"""The mathematics of a plane, ready to draw."""

from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

import solver as sv
from explorer.arrays import Point
from explorer.boards.plane.state import Plane, Vector
from explorer.boards.shared.descent import ROUNDING, descend

MAX_STEPS = 300
# Nearer than this, relative to the start, no screen could tell a point from its goal.
ARRIVED = 1e-4


class PlaneGeometry(NamedTuple):
    support: sv.PlanarSet
    feasible: sv.PlanarSet
    group: sv.ReflectionGroup
    path: sv.Descent
    nearest: Point


@lru_cache(maxsize=256)
def _penalty_and_group(vectors: tuple[Vector, ...]) -> tuple[sv.SolarPenalty, sv.ReflectionGroup]:
    units = np.array([vector.unit for vector in vectors]).reshape(-1, 2)
    penalty = sv.SolarPenalty(units, [vector[1:] for vector in vectors])
    return penalty, penalty.group()


def geometry_of(plane: Plane) -> PlaneGeometry:
    penalty, group = _penalty_and_group(plane.vectors)
    feasible = penalty.planar_set.subtracted_from(plane.x)
    start = plane.start and feasible.nearest(plane.start)
    walk = partial(descend, plane.x, penalty, ARRIVED, start=start, max_steps=MAX_STEPS)
    if plane.order == "picked":
        path = walk(order=[pick - 1 for pick in plane.picks])
        # A drag can bring the goal nearer than the picks that were made for it.
        left = np.linalg.norm(path.points - path.target, axis=1)
        if path.converged:
            arrival = np.argmax(left <= left[-1] + ROUNDING * np.linalg.norm(path.points[0]))
            path = walk(order=path.indices[:arrival].tolist())
    else:
        path = walk(order=plane.order, seed=plane.seed)
    x, y = path.target.tolist()
    return PlaneGeometry(penalty.planar_set, feasible, group, path, (x, y))
