"""The settings of the three-dimensional view."""

import math
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from explorer.arrays import Array
from explorer.boards.core.board import Event, Name, Seed, State, clamp, unknown
from explorer.boards.core.codec import patch
from explorer.boards.space.bases import BASES
from explorer.words import require_choice
from solver import RefusalError

MAX_VECTORS = 8
LARGEST = 50.0
SHORTEST = 0.01
TYPED = "typed"

Coordinate = Annotated[float, Meta(ge=-LARGEST, le=LARGEST)]
Longitude = Annotated[float, Meta(ge=0, le=360)]
Latitude = Annotated[float, Meta(ge=-90, le=90)]
Triple = tuple[Coordinate, Coordinate, Coordinate]


class Space(State, frozen=True):
    base: Name = "B3"
    vectors: Annotated[tuple[Triple, ...], Meta(max_length=MAX_VECTORS)] = (
        (1.0, -1.0, 0.0),
        (0.0, 1.0, -1.0),
        (0.0, 1.0, 1.0),
    )
    """The base, if that is "typed"."""
    x: Triple = (-0.8, 2.2, 1.6)
    lam: Annotated[float, Meta(ge=0, le=LARGEST)] = 0.9
    order: Literal["cyclic", "greedy", "random"] = "cyclic"
    seed: Seed = 0
    camera: tuple[Longitude, Latitude] = (25.0, 18.0)

    # Layers.
    mirrors: bool = False
    chambers: bool = True
    feasible: bool = True
    orbitope: bool = True
    descent: bool = True

    def __post_init__(self) -> None:
        require_choice("base", self.base, [*BASES, TYPED])
        if any(math.hypot(*vector) < SHORTEST for vector in self.vectors):
            raise RefusalError(
                f"A base vector needs a length of {SHORTEST} or more to have a mirror"
            )

    @property
    def rows(self) -> Array:
        return np.array(self.vectors).reshape(-1, 3) if self.base == TYPED else BASES[self.base][1]


def update(space: Space, event: Event) -> Space:
    if event.kind == "set":
        return patch(space, event.fields)
    if event.target != "camera":
        raise unknown(event)
    if event.kind != "drag":
        return space
    (x0, y0), (x1, y1) = event.points[0], event.points[-1]
    longitude, latitude = space.camera
    camera = round(longitude - (x1 - x0)) % 360, round(clamp(latitude - (y1 - y0), -90, 90))
    return patch(space, {"camera": camera})
