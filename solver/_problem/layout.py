"""Where the nodes of a problem lie, which is all that a penalty needs to know of the data.

Positions are floats, measured so as to keep the last digits of whole numbers such as timestamps.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from solver._base.arrays import Floats
from solver._base.checks import as_finite
from solver.errors import RefusalError

Origin: TypeAlias = tuple[int, ...]
"""One whole number for each column of positions, or one for all."""
ZERO: Origin = (0,)
# Floats hold every whole number below this.
EXACT = 2.0**53


class Layout(NamedTuple):
    """Where the values lie, as `Penalty.terms` is told."""

    n: int
    """The number of values, counting those at one position once."""
    positions: Floats | None = None
    """Distinct and sorted: shape (n,) on a line, (n, d) for scattered points."""
    shape: tuple[int, ...] | None = None
    """The grid's shape, if the data came with more than one axis."""

    @property
    def coordinates(self) -> Floats:
        """The positions, or 0, 1, 2, ... if none were given."""
        return np.arange(float(self.n)) if self.positions is None else self.positions

    @property
    def is_line(self) -> bool:
        """Whether the values lie along one axis."""
        return self.shape is None and (self.positions is None or self.positions.ndim == 1)


def as_offsets(positions: ArrayLike) -> tuple[Floats, Origin]:
    """The positions measured from an origin, which is 0 unless floats would round them."""
    rounded = as_finite("positions", positions)
    if rounded.ndim not in (1, 2) or abs(rounded).max(initial=0) < EXACT:
        return rounded, ZERO
    exact = np.asarray(positions)
    if exact.dtype.kind not in "iuO":
        return rounded, ZERO
    origin = tuple(int(least) for least in np.atleast_1d(rounded.min(axis=0)))
    offsets = measured_from(origin, exact)
    for given, held in zip(np.atleast_2d(exact.T), np.atleast_2d(offsets.T), strict=True):
        if np.unique(held).size < np.unique(given).size:
            raise RefusalError(
                f"positions must stay distinct as floats, but they span {np.ptp(held):g} and some "
                f"are within {np.spacing(held.max()):g} of each other; round them to a coarser unit"
            )
    return offsets, origin


def measured_from(origin: Origin, positions: ArrayLike) -> Floats:
    rounded = as_finite("positions", positions)
    if origin == ZERO or (len(origin) > 1 and rounded.shape[-1:] != (len(origin),)):
        return rounded
    exact = np.asarray(positions)
    # Python's whole numbers subtract exactly, and never overflow.
    values = (exact if exact.dtype.kind in "iuO" else rounded).astype(object)
    return np.asarray(values - np.array(origin, object), np.float64).reshape(rounded.shape)
