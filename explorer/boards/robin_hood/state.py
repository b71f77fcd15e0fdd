"""The bars, and what each gesture does to them."""

import math
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from explorer.boards.core.board import Event, Seed, State, clamp, numbered, unknown
from explorer.boards.core.codec import patch
from explorer.drawing import Array, slid_to
from solver import RefusalError

LEAST_BARS, MOST_BARS = 2, 16
TALLEST = 1000.0
LAMBDAS = (0.1, 100.0)

# Orthonormal rows that span the sum-zero plane of three values. The first is along e2 - e1.
SUM_ZERO = np.array([[-1, 1, 0], [-1, -1, 2]]) / np.sqrt([[2], [6]])

Height = Annotated[float, Meta(ge=0, le=TALLEST)]
Heights = Annotated[tuple[Height, ...], Meta(min_length=LEAST_BARS, max_length=MOST_BARS)]

PRESETS = {
    "Three bars": {"values": (1, 3, 9), "lam": 3},
    "Three bars, no limit": {"values": (1, 3, 9), "lam": LAMBDAS[1]},
    "Six bars": {"values": (9, 1, 0, 2, 8, 1), "lam": 2.5},
    "Twelve bars": {"values": (1, 0, 2, 1, 9, 6, 10, 1, 0, 0, 5, 1), "lam": 3},
}
# Heights are kept to this many decimals, which drops the rounding errors of a sum.
DIGITS = 9


class RobinHood(State, frozen=True):
    values: Heights = (1.0, 3.0, 9.0)
    lam: Height = 3.0
    """The most that may pass, on balance, between two neighbours."""
    order: Literal["cyclic", "greedy", "random"] = "cyclic"
    seed: Seed = 0

    @property
    def ceiling(self) -> float:
        """The top of the axis, which no drag passes."""
        return 10.0 * max(math.ceil(max(self.values) / 10), 1)


def update(bars: RobinHood, event: Event) -> RobinHood:
    if event.kind == "set":
        return patch(bars, event.fields)
    index = numbered(event, "bar", len(bars.values))
    if event.kind == "delete" and index is not None:
        if len(bars.values) == LEAST_BARS:
            raise RefusalError("Robin Hood needs two bars: one to take from and one to give to.")
        return patch(bars, {"values": bars.values[:index] + bars.values[index + 1 :]})
    if event.kind != "drag":
        return bars
    if event.target == "lambda":
        return patch(bars, {"lam": clamp(slid_to(event.points[-1][0]), *LAMBDAS)})

    values, digits = np.array(bars.values), 2 if event.free else 1
    if index is not None:
        values[index] = event.points[-1][1]
    elif event.target == "bars":
        for place, height in event.points:
            values[round(clamp(place, 1, len(values))) - 1] = height
    elif event.target == "x" and len(values) == 3:
        return patch(bars, {"values": _shared_out(bars, np.array(event.points[-1]), digits)})
    else:
        raise unknown(event)
    rounded = values.clip(0, bars.ceiling).round(digits)
    return patch(bars, {"values": np.where(values == bars.values, values, rounded).tolist()})


def _shared_out(bars: RobinHood, point: Array, digits: int) -> list[float]:
    """The same total, shared as a point of the plane says, or as nearly as the axis allows."""
    total, contrasts = math.fsum(bars.values), point @ SUM_ZERO
    mean, moved = total / 3, contrasts != 0
    room = np.where(contrasts > 0, bars.ceiling - mean, -mean)
    exact = mean + contrasts * (room[moved] / contrasts[moved]).min(initial=1)
    values = exact.round(digits)
    # What rounding took goes to the bar with the most room for it.
    values[abs(values - bars.ceiling / 2).argmin()] += total - values.sum()
    if round(values.min(), DIGITS) < 0 or round(values.max(), DIGITS) > bars.ceiling:
        values = exact
    return [clamp(round(value, DIGITS), 0, bars.ceiling) for value in values.tolist()]
