"""The mathematics of a plane, ready to draw."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

import solver as sv
from explorer.boards.plane.state import Plane, Vector
from explorer.drawing.axes import Point

MAX_STEPS = 300
# Nearer than this, relative to the start, no screen could tell a point from its goal.
ARRIVED = 1e-4


class Scene(NamedTuple):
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


def scene_of(plane: Plane) -> Scene:
    penalty, group = _penalty_and_group(plane.vectors)
    feasible = penalty.planar_set.subtracted_from(plane.x)
    path = sv.descend(
        plane.x,
        penalty,
        plane.start and feasible.nearest(plane.start),
        [pick - 1 for pick in plane.picks] if plane.order == "picked" else plane.order,
        seed=plane.seed,
        max_steps=MAX_STEPS,
        tolerance=ARRIVED,
    )
    x, y = path.target.tolist()
    return Scene(penalty.planar_set, feasible, group, path, (x, y))
