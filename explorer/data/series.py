"""Data to fit: any values, and a signal's values along a line."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

import solver as sv
from explorer.arrays import Array, Point
from explorer.storage.cache import Keyed
from solver import RefusalError

# Squares of sums of these must not overflow.
LARGEST = 1e100
# Of its position. A lone node's stretch of the line must not be lost in rounding.
LEAST_STRETCH = 1e-9


@dataclass(frozen=True, eq=False)
class Observed(Keyed):
    """Data as the solver takes them."""

    values: Array
    weights: Array | None = None
    positions: Array | None = None
    graph: sv.Graph | None = None

    @property
    def options(self) -> dict[str, Any]:
        """The keyword arguments that the solver's functions take beside the values."""
        return {"weights": self.weights, "positions": self.positions}


@dataclass(frozen=True, eq=False)
class Series(Keyed):
    title: str
    positions: Array
    """In rising order, with ties allowed."""
    values: Array
    """On the mean's scale, and NaN where missing."""
    weights: Array | None = None
    dates: bool = False
    """Whether positions are days since 1970."""
    truth: Array | None = None
    room: Point | None = None
    """Values that the axis shows whatever the data."""

    @cached_property
    def observed(self) -> Observed:
        return Observed(self.values, self.weights, self.positions)

    @cached_property
    def nodes(self) -> Array:
        """The distinct positions."""
        return self.positions[np.r_[True, np.diff(self.positions) > 0]]

    @cached_property
    def borders(self) -> Array:
        """Each node's stretch of the line runs from one of these to the next."""
        nodes = self.nodes
        half = (nodes[-1] - nodes[0]) / (2 * nodes.size) or max(0.5, LEAST_STRETCH * abs(nodes[0]))
        return np.concatenate([[nodes[0] - half], (nodes[:-1] + nodes[1:]) / 2, [nodes[-1] + half]])

    @cached_property
    def extent(self) -> Point:
        ends = [float(np.nanmin(self.values)), float(np.nanmax(self.values)), *(self.room or ())]
        return min(ends), max(ends)

    @cached_property
    def missing(self) -> int:
        return int(np.isnan(self.values).sum())

    @property
    def moments(self) -> NDArray[np.datetime64]:
        """The positions as dates."""
        return (self.positions * 86_400).round().astype("datetime64[s]")

    def weight(self, index: int) -> float:
        return 1.0 if self.weights is None else float(self.weights[index])

    def nearest(self, position: float) -> int:
        after = min(int(np.searchsorted(self.positions, position)), self.positions.size - 1)
        return min(max(after - 1, 0), after, key=lambda i: abs(self.positions[i] - position))


def own_series(
    title: str, values: Array, positions: Array | None, weights: Array | None, dates: bool = False
) -> Series:
    """Check and sort users' columns. A row with no weight, or none known, counts as missing."""
    if positions is None:
        positions = np.arange(1.0, values.size + 1)
    for name, column in {"value": values, "position": positions, "weight": weights}.items():
        if column is not None and (column.size != values.size or (abs(column) > LARGEST).any()):
            raise RefusalError(f"Each row needs one {name}, of a size below {LARGEST:g}.")
    if lacking := np.isnan(positions).sum():
        raise RefusalError(f"Every row needs a position, and {lacking:,} of them have none.")
    if weights is not None:
        if (weights < 0).any():
            raise RefusalError(f"Weights cannot be negative, and one is {np.nanmin(weights):g}.")
        weights = np.nan_to_num(weights)
        values = np.where(weights > 0, values, np.nan)
    if np.isnan(values).all():
        raise RefusalError("There is no value to fit: every one is missing.")
    order = np.argsort(positions, kind="stable")
    weights = None if weights is None else weights[order]
    return Series(title, positions[order], values[order], weights, dates)
