"""Where the nodes of a problem lie, which is all that a penalty needs to know of the data."""

from typing import NamedTuple

import numpy as np

from solver._base.arrays import Floats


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
