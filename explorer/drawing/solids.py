"""Shapes in three dimensions, and their flat pictures."""

from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import NDArray

from explorer.arrays import Array

# A set that is thinner than this, relative to its width, is flat.
FLAT = 1e-7
# A narrower set than this is judged at this width, so that rounding makes no solid of a point.
POINT = 1e-3
# Faces whose normals have a cosine this near 1 lie in one plane.
COPLANAR = 1e-9


class Solid(NamedTuple):
    corners: Array
    edges: Array
    """Pairs of points, shape (k, 2, 3)."""
    normals: Array | None = None
    """Of the surface on the two sides of each edge, if it has a far side to hide."""


class Shape(NamedTuple):
    solid: Solid
    colour: str
    tint: float
    width: float
    """Of its edges."""
    opacity: float = 1.0
    """Of the edges inside its outline."""


class Mark(NamedTuple):
    at: Array
    name: str
    colour: str
    radius: float = 4
    side: int = 1
    """1 to be named above, and -1 below."""


def wires(*lines: Array) -> Solid:
    """Lines through points, with no faces."""
    edges = [np.stack([line[:-1], line[1:]], axis=1) for line in lines]
    return Solid(np.empty((0, 3)), np.concatenate([np.empty((0, 2, 3)), *edges]))


def on_sphere(*lines: Array) -> Solid:
    """Lines on a sphere about the origin, which hides those behind it."""
    corners, edges, _ = wires(*lines)
    return Solid(corners, edges, edges)


def facing(solid: Solid, towards: Array) -> NDArray[np.bool_]:
    """Which edges a viewer in this direction can see."""
    if solid.normals is None:
        return np.ones(len(solid.edges), bool)
    return np.asarray((solid.normals @ towards).max(axis=1) > 0)


def circle(normal: Array, radius: float, count: int = 48) -> Array:
    """About the origin. The last point is the first again."""
    angles = np.linspace(0, 2 * np.pi, count + 1)
    across = np.linalg.svd(normal[np.newaxis]).Vh[1:]
    points: Array = radius * np.column_stack([np.cos(angles), np.sin(angles)]) @ across
    return points


def sphere(count: int = 400) -> Array:
    """Unit vectors spread evenly, along a spiral that turns by the golden angle."""
    heights, turns = np.linspace(-1, 1, count), np.pi * (3 - 5**0.5) * np.arange(count)
    radii = np.sqrt(1 - heights**2)
    return np.column_stack([radii * np.cos(turns), radii * np.sin(turns), heights])


def hull(points: Array, crease: float = COPLANAR) -> Solid:
    """The convex hull, which may be flat, a segment or a point.

    Its edges are where the normals of two faces have a cosine below 1 - `crease`.
    """
    centred = points - points.mean(axis=0)
    _, spreads, directions = np.linalg.svd(centred, full_matrices=False)
    rank = int(np.count_nonzero(spreads > FLAT * max(spreads[0], POINT)))
    upright = centred @ directions[: max(rank, 1)].T
    if rank < 2:
        return wires(points[[upright.argmin(), upright.argmax()]])
    found = scipy.spatial.ConvexHull(upright)
    if rank == 2:
        return Solid(points[found.vertices], points[found.simplices])
    normals = found.equations[:, :3]
    bent = np.vecdot(normals[:, np.newaxis], normals[found.neighbors]) < 1 - crease
    # Each edge once. A face's k-th neighbour lies opposite its k-th corner.
    face, k = np.nonzero(bent & (found.neighbors > np.arange(len(normals))[:, np.newaxis]))
    ends = np.column_stack([found.simplices[face, (k + turn) % 3] for turn in (1, 2)])
    sides = np.column_stack([face, found.neighbors[face, k]])
    return Solid(points[found.vertices], points[ends], normals[sides] @ directions)


def outline(points: Array) -> Array:
    """The corners, in order, of the convex hull of points in a plane; none if that is flat."""
    return hull(np.pad(points, ((0, 0), (0, 1)))).corners[:, :2]
