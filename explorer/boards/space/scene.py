"""The mathematics of the three-dimensional view, as shapes."""

import itertools
from functools import lru_cache
from typing import NamedTuple

import msgspec
import numpy as np

import solver as sv
from explorer.boards.space.state import Space
from explorer.drawing.axes import Array
from explorer.drawing.solids import Mark, Shape, Solid, circle, hull, sphere, wires
from explorer.drawing.words import subscript

MAX_STEPS = 60
ARRIVED = 1e-3
# Only a dihedral group can be larger than this, and its orbits then look like circles.
LARGEST_DRAWN = 120
# Hides the facets of a round shape, and keeps the rims of a cylinder.
ROUND = 0.5


class Scene(NamedTuple):
    group: sv.ReflectionGroup
    path: sv.Descent
    shapes: list[Shape]
    marks: list[Mark]
    reach: float
    """No shape lies further from the origin."""


def scene_of(space: Space) -> Scene:
    # Turning the camera changes no shape.
    return _scene(msgspec.structs.replace(space, camera=(0, 0)))


@lru_cache(maxsize=64)
def _scene(space: Space) -> Scene:
    rows, x = space.rows, np.array(space.x)
    penalty = sv.SolarPenalty(rows, (-space.lam, space.lam))
    group, radius = penalty.group(), float(np.linalg.norm(x)) or 1.0
    path = sv.descend(
        x, penalty, order=space.order, seed=space.seed, max_steps=MAX_STEPS, tolerance=ARRIVED
    )
    tips = rows / np.linalg.norm(rows, axis=1, keepdims=True) * radius / 2
    shapes = []
    if space.mirrors:
        shapes += [Shape(hull(circle(row, 1.1 * radius)), "base", 0.1, 1) for row in rows]
    if space.chambers:
        shapes += _chambers(group, rows, radius)
    if space.orbitope:
        shapes.append(Shape(orbitope(group, rows, x), "path", 0.08, 1.1))
    if space.feasible:
        ends = np.array(list(itertools.product((-space.lam, space.lam), repeat=len(rows))))
        shapes.append(Shape(hull(x - ends @ rows), "data", 0.16, 2))
    shapes.append(Shape(wires(*(np.outer([0, 1], tip) for tip in tips)), "base", 0, 3))
    marks = [
        Mark(x, "x", "data", 7, -1),
        Mark(path.target, "U(x)", "fit", 7),
        Mark(0 * x, "", "ink"),
    ]
    marks += [Mark(tip, f"r{subscript(k)}", "base") for k, tip in enumerate(tips, 1)]
    reach = max(np.linalg.norm(s.solid.edges, axis=-1).max(initial=radius) for s in shapes)
    return Scene(group, path, shapes, marks, float(reach))


def moments(space: Space) -> list[list[Shape]]:
    """After each step: the path so far, and the orbitope of the point that it has reached."""
    group, path, *_ = scene_of(space)
    shapes = [[Shape(wires(path.points[: k + 1]), "path", 0, 4.5)] for k in range(len(path.points))]
    if space.orbitope:
        for moment, point in zip(shapes, path.points, strict=True):
            moment.append(Shape(orbitope(group, space.rows, point), "path", 0.14, 0.8))
    return shapes


def orbitope(group: sv.ReflectionGroup, rows: Array, point: Array) -> Solid:
    """The hull of an orbit: a polytope, or else a ball, a disc or a cylinder."""
    if group.order <= LARGEST_DRAWN:
        return hull(group.orbit(point))
    if group.name == "O(3)":
        return hull(np.linalg.norm(point) * sphere(), ROUND)
    axis = _axis(rows)
    along = (point @ axis) * axis
    ring = circle(axis, float(np.linalg.norm(point - along)))
    return hull(np.vstack([ring + along, ring + (along if group.rank == 2 else -along)]), ROUND)


def _axis(rows: Array) -> Array:
    """The line about which a dihedral group turns: where its two most oblique mirrors meet."""
    units = rows / np.linalg.norm(rows, axis=1, keepdims=True)
    a, b = max(
        itertools.combinations(units, 2),
        key=lambda pair: float(abs(pair[0] @ pair[1]) * np.linalg.norm(np.cross(*pair))),
    )
    normal = np.cross(a, b)
    return np.asarray(normal / np.linalg.norm(normal))


def _chambers(group: sv.ReflectionGroup, rows: Array, radius: float) -> list[Shape]:
    """Where the mirrors cut the sphere through x. Of too many, only the base's own are drawn."""
    normals = rows
    if group.order <= LARGEST_DRAWN:
        roots = group.roots
        opposite = np.triu(roots @ roots.T < 1e-6 - 1)
        normals = roots[opposite.any(axis=1)]
    return [Shape(wires(*(circle(normal, radius) for normal in normals)), "muted", 0, 0.7)]
