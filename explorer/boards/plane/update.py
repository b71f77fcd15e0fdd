"""What each gesture does to the plane."""

import math

import msgspec

from explorer.arrays import Point
from explorer.boards.core.board import Event, clamp, numbered, unknown
from explorer.boards.core.codec import build, patch
from explorer.boards.plane.geometry import geometry_of
from explorer.boards.plane.state import LARGEST, MAX_PICKS, MAX_VECTORS, Angle, Plane, Vector
from solver import RefusalError

# What every screen shows.
XS, YS = (-4.1, 4.1), (-2.9, 4.2)
# Within this distance of the origin, a drag has no direction.
TOO_SHORT = 0.2

# Each multiple of 180/m degrees, with the least such m.
_NOTCHES = {round(180 * k / m, 9): m for m in range(12, 0, -1) for k in range(2 * m + 1)}
# In degrees. A vector this near a notch is on it, so a key takes it to the next.
SAME_ANGLE = 1e-6


class _Typed(msgspec.Struct):
    angle: Angle


def snapped(angle: float) -> float:
    """The nearest notch; those of small groups reach further, so that they are easy to hit."""
    return min(_NOTCHES, key=lambda notch: abs(notch - angle) * _NOTCHES[notch]) % 360


def reach(direction: Point) -> float:
    """How far an interval's end can be dragged before it goes to infinity."""
    room = (
        abs(span[part > 0] / part) for part, span in zip(direction, (XS, YS), strict=True) if part
    )
    return min(min(room) - 0.35, 3.8)


def update(plane: Plane, event: Event) -> Plane:
    count = len(plane.vectors)
    if event.kind == "set":
        return patch(plane, event.fields)
    if (index := numbered(event, "r", count)) is not None:
        return _edit_vector(plane, index, event)
    if (index := numbered(event, "angle", count)) is not None:
        angle = build(_Typed, event.fields).angle
        return _with_vector(plane, index, plane.vectors[index]._replace(angle=angle))
    if event.target == "origin" and event.kind != "delete":
        return plane if event.arrow else _add_vector(plane, event)
    if (index := numbered(event, "pick", count)) is not None:
        return _pick(patch(plane, {"order": "picked"}), index + 1)
    if event.target == "unpick":
        return patch(plane, {"picks": ()})
    if event.target == "start" and event.kind == "delete":
        return patch(plane, {"start": None})
    if event.target == "skew" and event.points:
        skew = round(clamp(event.points[-1][0], -1, 1), 2)
        return patch(plane, {"skew": skew if abs(skew) > 0.03 else 0.0})
    if len(event.points) < 2:
        return plane

    for end in ("lower", "upper"):
        if (index := numbered(event, end, count)) is not None:
            return _with_vector(plane, index, _move_end(plane.vectors[index], end, event))
    if event.target in ("x", "start"):
        place = [round(clamp(value, -LARGEST, LARGEST), 2) for value in event.points[-1]]
        return patch(plane, {event.target: place})
    raise unknown(event)


def _pick(plane: Plane, vector: int) -> Plane:
    if geometry_of(plane).path.converged:
        raise RefusalError("The descent has arrived, so no step is left. Press ↺ to start again.")
    if len(plane.picks) == MAX_PICKS:
        raise RefusalError(f"Up to {MAX_PICKS} steps can be picked. Press ↺ to start again.")
    return patch(plane, {"picks": (*plane.picks, vector)})


def _with_vector(plane: Plane, index: int, vector: tuple[object, ...]) -> Plane:
    # The codec checks a plain tuple, and would trust a Vector.
    vectors = *plane.vectors[:index], tuple(vector), *plane.vectors[index + 1 :]
    return patch(plane, {"vectors": vectors})


def _edit_vector(plane: Plane, index: int, event: Event) -> Plane:
    vector = plane.vectors[index]
    if event.kind == "delete":
        others = plane.vectors[:index] + plane.vectors[index + 1 :]
        return patch(plane, {"vectors": others, "picks": ()})
    if event.kind == "press" or len(event.points) == 1:
        return plane
    angle = _next_angle(vector.angle, event) if event.arrow else _angle_of(event)
    return _with_vector(plane, index, vector._replace(angle=angle))


def _add_vector(plane: Plane, event: Event) -> Plane:
    if len(plane.vectors) == MAX_VECTORS:
        raise RefusalError(f"The plane takes up to {MAX_VECTORS} base vectors. Delete one first.")
    if event.kind == "press":
        taken = {vector.angle % 180 for vector in plane.vectors}
        angle = float(next(a for a in (0, 90, 45, 135, 60, 120, 30, 150) if a not in taken))
    else:
        angle = _angle_of(event)
    return patch(plane, {"vectors": (*plane.vectors, Vector(angle, -0.5, 0.5))})


def _angle_of(event: Event) -> float:
    x, y = event.points[-1]
    if math.hypot(x, y) < TOO_SHORT:
        raise RefusalError(
            "A zero vector has no direction, so no mirror. Drag away from the origin."
        )
    angle = math.degrees(math.atan2(y, x)) % 360
    return round(angle, 3) if event.free else snapped(angle)


def _next_angle(angle: float, event: Event) -> float:
    """Left and up turn counter-clockwise, to the next notch or freely by a degree."""
    assert event.arrow
    sense = 1 if event.arrow[1] - event.arrow[0] > 0 else -1
    if event.free:
        return round((angle + sense) % 360, 9)
    return min(_NOTCHES, key=lambda notch: (sense * (notch - angle) - SAME_ANGLE) % 360) % 360


def _move_end(vector: Vector, end: str, event: Event) -> Vector:
    (x, y), (ux, uy), outwards = event.points[-1], vector.unit, 1 if end == "upper" else -1
    along = x * ux + y * uy
    if event.arrow:
        (x0, y0), sense = event.points[0], math.copysign(1, sum(event.arrow))
        along = x0 * ux + y0 * uy + sense * math.hypot(x - x0, y - y0)
    if along * outwards > reach((outwards * ux, outwards * uy)):
        along = outwards * math.inf
    else:
        along = clamp(round(along, 2) if event.free else round(along * 10) / 10, -LARGEST, LARGEST)
    if end == "upper":
        return vector._replace(upper=max(along, vector.lower))
    return vector._replace(lower=min(along, vector.upper))
