"""Sums of segments and rays in the plane, in plain floats: fast enough for every pointer move."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from solver._base.progress import paced
from solver._base.values import lazy

Point = tuple[float, float]

# Unit vectors whose cross product is below this are parallel.
PARALLEL = 1e-12
# Clipping keeps this relative margin, so that a flat set survives being cut from both sides.
CLIP_MARGIN = 1e-10


class Segment(NamedTuple):
    """The multiples of the unit vector (x, y) from `lower` to `upper`."""

    x: float
    y: float
    lower: float
    upper: float


class HalfPlane(NamedTuple):
    """The points p with x * p[0] + y * p[1] <= limit."""

    x: float
    y: float
    limit: float


class PlanarSet:
    """A convex set in the plane: `offset` plus the sum of `segments`.

    It may be unbounded, flat or a single point. Get one from `SolarPenalty.planar_set`.
    """

    def __init__(self, segments: Sequence[Segment], offset: Point = (0.0, 0.0)) -> None:
        self.segments, self.offset = segments, offset

    def subtracted_from(self, x: Point) -> Self:
        """x - Z, the dual problem's feasible set."""
        flipped = [Segment(s.x, s.y, -s.upper, -s.lower) for s in self.segments]
        return type(self)(flipped, (x[0] - self.offset[0], x[1] - self.offset[1]))

    def support(self, x: float, y: float) -> float:
        """The greatest <z, (x, y)> over the set, for a unit vector (x, y)."""
        total = self.offset[0] * x + self.offset[1] * y
        for along_x, along_y, lower, upper in self.segments:
            cosine = along_x * x + along_y * y
            if cosine > PARALLEL:
                total += upper * cosine
            elif cosine < -PARALLEL:
                total += lower * cosine
        return total

    @lazy
    def faces(self) -> list[HalfPlane]:
        """Half-planes whose intersection is the set, counter-clockwise; some may be unlimited."""
        # The axes close off a flat set, and keep neighbouring normals within a right angle.
        normals = [(1.0, 0.0), (0.0, 1.0), *((-s.y, s.x) for s in self.segments)]
        normals += [(-x, -y) for x, y in normals]
        normals.sort(key=lambda normal: math.atan2(normal[1], normal[0]))
        turns = zip(normals[-1:] + normals[:-1], paced(normals), strict=True)
        distinct = ((x, y) for (u, v), (x, y) in turns if u * y - v * x > PARALLEL)
        return [HalfPlane(x, y, self.support(x, y)) for x, y in distinct]

    def nearest(self, point: Point) -> Point:
        """The exact projection of a point onto the set."""
        px, py = point
        faces = self.faces
        excess, x, y = max((x * px + y * py - limit, x, y) for x, y, limit in faces)
        if excess <= 0:
            return point
        for before, after in _neighbours(faces):
            if max(before.limit, after.limit) < math.inf:
                cx, cy = self._corner(before, after)
                dx, dy = px - cx, py - cy
                if before.x * dy > before.y * dx and after.x * dy < after.y * dx:
                    return cx, cy
        return px - excess * x, py - excess * y

    def within(self, window: Sequence[Point]) -> list[Point]:
        """The polygon that the set covers of a convex window."""
        return clip(window, self.faces)

    def level_set(self, level: float, window: Sequence[Point]) -> list[Point]:
        """The part of a window where the support function is at most `level`, which may be inf."""
        corners = {self._corner(*pair) for pair in _neighbours(self.faces)}
        limits = [HalfPlane(*corner, level) for corner in corners]
        for x, y, lower, upper in self.segments:
            rays = [math.copysign(1.0, end) for end in (lower, upper) if math.isinf(end)]
            limits += [HalfPlane(sign * x, sign * y, 0.0) for sign in rays]
        return clip(window, limits)

    def _corner(self, before: HalfPlane, after: HalfPlane) -> Point:
        """The point furthest out between two neighbouring normals, not counting rays."""
        x, y = self.offset
        between_x, between_y = before.x + after.x, before.y + after.y
        for along_x, along_y, lower, upper in self.segments:
            outwards = along_x * between_x + along_y * between_y > 0
            end, other = (upper, lower) if outwards else (lower, upper)
            if math.isinf(end):
                end = 0.0 if math.isinf(other) else other
            x, y = x + end * along_x, y + end * along_y
        return x, y


def _neighbours(faces: list[HalfPlane]) -> Iterable[tuple[HalfPlane, HalfPlane]]:
    return zip(paced(faces), faces[1:] + faces[:1], strict=True)


def clip(window: Sequence[Point], half_planes: Iterable[HalfPlane]) -> list[Point]:
    """Cut a convex polygon by each half-plane in turn (Sutherland and Hodgman)."""
    polygon = list(window)
    for x, y, limit in half_planes:
        if limit == math.inf:
            continue
        limit += CLIP_MARGIN * (1 + abs(limit))
        excess = [x * px + y * py - limit for px, py in polygon]
        if max(excess, default=0.0) <= 0:
            continue
        kept = []
        (last_x, last_y), last = polygon[-1], excess[-1]
        for (px, py), now in zip(polygon, excess, strict=True):
            if (now > 0) != (last > 0):
                share = last / (last - now)
                kept.append((last_x + share * (px - last_x), last_y + share * (py - last_y)))
            if now <= 0:
                kept.append((px, py))
            last_x, last_y, last = px, py, now
        polygon = kept
    return polygon
