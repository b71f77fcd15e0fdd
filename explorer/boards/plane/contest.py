"""Strictly convex objectives that the group leaves unchanged, each minimised over x − Z by itself.

An objective is the p-th power of a gauge, (sum of <a, y>₊^p over an orbit of directions a, plus a
little of |y|^p)^(1/p). Its level sets are rounded polygons with the group's symmetry.
"""

from typing import NamedTuple

import numpy as np

import solver as sv
from explorer.arrays import Array, Point

# Holds every point that a plane's feasible set can have nearest the origin, by any of the gauges.
_WINDOW = [(-2e3, -2e3), (2e3, -2e3), (2e3, 2e3), (-2e3, 2e3)]
_FRACTIONS = np.linspace(0, 1, 17)
_TURN = np.exp(2j * np.pi * np.linspace(0, 1, 97)[:-1])
# Distances and sines below this are rounding.
TOUCHING = 1e-9
# The search keeps only its best edge at the first of these lengths, and ends at the second.
ONE_EDGE, FOUND = 0.01, 1e-4


class Contestant(NamedTuple):
    minimiser: Point
    level_set: Array


def gauges(group: sv.ReflectionGroup, points: Array, skew: float) -> Array:
    """Two gauges of complex points (2, ...): one flat towards a mirror, and one between two.

    The first is stretched by the skew, along a line that is no mirror.
    """
    mirrors = group.mirror_angles if group.finite else np.empty(0)
    first = mirrors[0] if len(mirrors) else 0.0
    # Fewer than three mirrors bound no polygon, but a square's symmetries include theirs.
    sides = len(mirrors) if len(mirrors) > 2 else 4
    turned = points * np.exp(-1j * first)
    slant = np.exp(2j * np.pi / (2 * sides) * 0.6)
    turned[0] += 0.45 * skew * slant * turned[0].conj()
    lengths: Array = abs(turned)
    if not group.finite:
        return lengths
    sector, power = 2 * np.pi / sides, max(6.0, sides**2 / 2)
    angles = np.angle(turned)
    angles[1] += sector / 2
    # Further directions add nothing, at this power.
    nearby = np.arange(-1, min(sides - 1, 4)) * sector
    cosines = np.cos(angles[..., None] % sector - nearby).clip(0)
    stretch: Array = ((cosines**power).sum(axis=-1) + 0.02) ** (1 / power)
    return lengths * stretch


def hold_contest(
    group: sv.ReflectionGroup, feasible: sv.PlanarSet, skew: float
) -> list[Contestant]:
    """Search the boundary of x − Z for each objective's least value; U(x) plays no part."""
    if all(face.limit >= 0 for face in feasible.faces):
        return [Contestant((0.0, 0.0), np.empty((0, 2)))] * 2
    corners = np.array(feasible.within(_WINDOW)) @ [1, 1j]
    starts = np.tile(corners, (2, 1))
    lengths = np.tile(np.roll(corners, -1) - corners, (2, 1))
    # A convex function is least within one sample of its least sample.
    while abs(lengths).max() > FOUND:
        values = gauges(group, starts[..., None] + lengths[..., None] * _FRACTIONS, skew)
        if len(starts[0]) > 1 and abs(lengths).max() < ONE_EDGE:
            edge = values.min(axis=-1).argmin(axis=-1)[:, None]
            starts, lengths = (np.take_along_axis(a, edge, 1) for a in (starts, lengths))
            values = np.take_along_axis(values, edge[..., None], 1)
        starts = starts + lengths * _FRACTIONS[(values.argmin(axis=-1) - 1).clip(0, 14)]
        lengths = lengths / 8
    best = starts[:, :1] + lengths[:, :1] / 2
    rays = best * _TURN
    values = gauges(group, rays, skew)
    outlines = rays * values[:, :1] / values
    return [
        Contestant(
            (outline[0].real, outline[0].imag), np.column_stack([outline.real, outline.imag])
        )
        for outline in outlines
    ]


def at_a_corner(feasible: sv.PlanarSet, point: Point) -> bool:
    """Whether more than one direction is normal to the set there, other than two opposite ones."""
    x, y = point
    normals = [f for f in feasible.faces if abs(f.x * x + f.y * y - f.limit) <= TOUCHING]
    return any(abs(a.x * b.y - a.y * b.x) > TOUCHING for a in normals for b in normals)
