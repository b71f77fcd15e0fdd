import math
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from explorer.boards.core.board import Seed, State
from solver import RefusalError

MAX_VECTORS = 8
MAX_PICKS = 300
LARGEST = 50.0

Coordinate = Annotated[float, Meta(ge=-LARGEST, le=LARGEST)]
Angle = Annotated[float, Meta(ge=-1e6, le=1e6)]


class Vector(NamedTuple):
    angle: Angle
    """In degrees, counter-clockwise from the first axis."""
    lower: float
    upper: float

    @property
    def unit(self) -> tuple[float, float]:
        return math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))


class Plane(State, frozen=True):
    vectors: Annotated[tuple[Vector, ...], Meta(max_length=MAX_VECTORS)] = (
        Vector(0.0, -2.0, 2.0),
        Vector(45.0, -2.0, 2.0),
    )
    x: tuple[Coordinate, Coordinate] = (-0.5, 2.5)
    start: tuple[Coordinate, Coordinate] | None = None
    """Descent starts at the nearest point of x − Z."""
    order: Literal["cyclic", "greedy", "random", "picked"] = "cyclic"
    seed: Seed = 0
    picks: Annotated[tuple[Annotated[int, Meta(ge=1)], ...], Meta(max_length=MAX_PICKS)] = ()
    skew: Annotated[float, Meta(ge=-1, le=1)] = 0.0

    # Layers.
    feasible: bool = True
    mirrors: bool = True
    descent: bool = True
    contours: bool = False
    orbitopes: bool = False
    contest: bool = False
    words: bool = False

    def __post_init__(self) -> None:
        for _, lower, upper in self.vectors:
            sized = all(math.isinf(end) or abs(end) <= LARGEST for end in (lower, upper))
            if not (sized and lower <= upper and lower < math.inf and upper > -math.inf):
                raise RefusalError(
                    f"An interval runs from a lower to an upper end, each within ±{LARGEST:g} "
                    f"or infinite, which [{lower:g}, {upper:g}] does not"
                )
        if any(pick > len(self.vectors) for pick in self.picks):
            raise RefusalError("A picked vector does not exist")
