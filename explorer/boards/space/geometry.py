"""The mathematics of the three-dimensional view, as shapes."""

import itertools
from functools import lru_cache
from typing import NamedTuple

import msgspec
import numpy as np

import solver as sv
from explorer.arrays import Array
from explorer.boards.shared.descent import descend
from explorer.boards.space.state import Space
from explorer.drawing.solids import Mark, Shape, Solid, circle, hull, on_sphere, sphere, wires
from explorer.words import subscript

MAX_STEPS = 60
ARRIVED = 1e-3
# Only a dihedral group can be larger than this, and its orbits then look like circles.
LARGEST_DRAWN = 120
# Hides the facets of a round shape, and keeps the rims of a cylinder.
ROUND = 0.5
# Two roots with a cosine below this have the same mirror.
OPPOSITE = -1 + 1e-6


class SpaceGeometry(NamedTuple):
    group: sv.ReflectionGroup
    path: sv.Descent
    shapes: list[Shape]
    marks: list[Mark]


def geometry_of(space: Space) -> SpaceGeometry:
    # Turning the camera changes no shape.
    return _geometry(msgspec.structs.replace(space, camera=(0, 0)))


@lru_cache(maxsize=64)
def _geometry(space: Space) -> SpaceGeometry:
    rows, x = space.rows, np.array(space.x)
    penalty = sv.SolarPenalty(rows, (-space.lam, space.lam))
    group, radius = penalty.group(), float(np.linalg.norm(x)) or 1.0
    path = descend(x, penalty, ARRIVED, order=space.order, seed=space.seed, max_steps=MAX_STEPS)
    tips = rows / np.linalg.norm(rows, axis=1, keepdims=True) * radius / 2
    shapes = []
    marks = [Mark(x, "x", "data", 7, -1), Mark(path.target, "U(x)", "fit", 7)]
    marks.append(Mark(0 * x, "", "ink"))
    if space.mirrors:
        shapes += [Shape(hull(circle(row, 1.1 * radius)), "base", 0.1, 1) for row in rows]
    if space.chambers:
        shapes += _chambers(group, rows, radius)
    if space.orbitope:
        shapes.append(Shape(orbitope(group, rows, x), "path", 0.07, 1.3, 0.45))
    if space.feasible:
        ends = np.array(list(itertools.product((-space.lam, space.lam), repeat=len(rows))))
        corners = x - ends @ rows
        shapes.append(Shape(hull(corners), "data", 0.16, 2))
        marks.append(Mark(max(corners, key=lambda corner: corner @ corner), "x − Z", "data", 0))
    shapes.append(Shape(wires(*(np.outer([0, 1], tip) for tip in tips)), "base", 0, 3))
    marks += [Mark(tip, f"r{subscript(k)}", "base") for k, tip in enumerate(tips, 1)]
    return SpaceGeometry(group, path, shapes, marks)


def orbitopes_along(space: Space) -> list[Shape]:
    """Of the point that each step reaches."""
    return _orbitopes_along(msgspec.structs.replace(space, camera=(0, 0)))


@lru_cache(maxsize=16)
def _orbitopes_along(space: Space) -> list[Shape]:
    group, path, *_ = _geometry(space)
    return [
        Shape(orbitope(group, space.rows, at), "path", 0.16, 1.5, 0.7) for at in path.points[1:]
    ]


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
        opposite = np.triu(roots @ roots.T < OPPOSITE)
        normals = roots[opposite.any(axis=1)]
    return [Shape(on_sphere(*(circle(normal, radius) for normal in normals)), "muted", 0, 0.7, 0.4)]
