"""Rectangles of pixels, and the data coordinates laid over them."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self, TypeVar

from numpy.typing import NDArray

from explorer.arrays import Array, Point

Coordinate = TypeVar("Coordinate", float, NDArray[Any])
# With less room, relative to a range's ends or outright, ticks collide or a scale overflows.
LEAST_SHARE, LEAST_ROOM = 1e-13, 1e-200


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> Point:
        return self.left + self.width / 2, self.top + self.height / 2

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        width, height = self.width - left - right, self.height - top - bottom
        return Box(self.left + left, self.top + top, max(width, 1), max(height, 1))

    def rows(self, *shares: float, gap: float = 0) -> list["Box"]:
        spans = _split(self.top, self.height, shares, gap)
        return [Box(self.left, top, self.width, height) for top, height in spans]

    def columns(self, *shares: float, gap: float = 0) -> list["Box"]:
        spans = _split(self.left, self.width, shares, gap)
        return [Box(left, self.top, width, self.height) for left, width in spans]

    def halves(self, *shares: float, gap: float = 0) -> list["Box"]:
        """Side by side on a wide screen, and stacked on a tall one."""
        return (self.columns if self.width >= self.height else self.rows)(*shares, gap=gap)

    def fitted(self, aspect: float) -> "Box":
        """The largest centred box whose width is `aspect` times its height."""
        width = min(self.width, self.height * aspect)
        x, y = self.centre
        return Box(x - width / 2, y - width / aspect / 2, width, width / aspect)

    def overlaps(self, other: "Box") -> bool:
        return (
            abs(2 * (self[0] - other[0]) + self[2] - other[2]) < self[2] + other[2]
            and abs(2 * (self[1] - other[1]) + self[3] - other[3]) < self[3] + other[3]
        )


def _split(start: float, length: float, shares: tuple[float, ...], gap: float) -> list[Point]:
    unit = max(length - gap * (len(shares) - 1), 1) / sum(shares)
    return [
        (start + unit * sum(shares[:i]) + gap * i, unit * share) for i, share in enumerate(shares)
    ]


@dataclass(unsafe_hash=True)
class Axes:
    """Maps the ranges `xs` and `ys` onto a box, with y upwards."""

    box: Box
    xs: Point
    ys: Point

    def __post_init__(self) -> None:
        self.x_scale = self.box.width / (self.xs[1] - self.xs[0])
        self.y_scale = self.box.height / (self.ys[1] - self.ys[0])

    @classmethod
    def equal(cls, box: Box, xs: Point, ys: Point) -> Self:
        """Equal scales, with one range widened to fill the box."""
        scale = min(box.width / (xs[1] - xs[0]), box.height / (ys[1] - ys[0]))
        x, y, dx, dy = sum(xs) / 2, sum(ys) / 2, box.width / scale / 2, box.height / scale / 2
        return cls(box, (x - dx, x + dx), (y - dy, y + dy))

    def x(self, value: Coordinate) -> Coordinate:
        pixel: Coordinate = self.box.left + (value - self.xs[0]) * self.x_scale
        return pixel

    def y(self, value: Coordinate) -> Coordinate:
        pixel: Coordinate = self.box.top + (self.ys[1] - value) * self.y_scale
        return pixel

    def value(self, y: float) -> float:
        """The inverse of `y`."""
        return self.ys[1] - (y - self.box.top) / self.y_scale

    def at(self, point: Point) -> Point:
        return self.x(point[0]), self.y(point[1])

    def pixels(self, points: Array) -> Array:
        scaled = (points - (self.xs[0], self.ys[1])) * (self.x_scale, -self.y_scale)
        return scaled + self.box[:2]

    @property
    def corners(self) -> list[Point]:
        (left, right), (bottom, top) = self.xs, self.ys
        return [(left, bottom), (right, bottom), (right, top), (left, top)]

    @cached_property
    def attribute(self) -> str:
        """What the front end needs to turn a pointer into data coordinates."""
        return f'data-axes="{" ".join(f"{v:.15g}" for v in (*self.box, *self.xs, *self.ys))}"'


def padded(low: float, high: float, share: float = 0.06) -> Point:
    """A range with room at both ends, and never of zero length."""
    room = share * (high - low) or 0.1 * abs(low) or 1.0
    room = max(room, LEAST_SHARE * abs(high), LEAST_ROOM)
    return low - room, high + room


def ticks(low: float, high: float, most: float) -> list[float]:
    """Round values in a range: multiples of 1, 2 or 5 times a power of ten."""
    least_step = (high - low) / max(most, 1.5)
    power = 10 ** math.floor(math.log10(least_step))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least_step)
    return [step * k for k in range(math.ceil(low / step), math.floor(high / step) + 1)]
