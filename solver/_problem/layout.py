"""Where the nodes of a problem lie, which is all that a penalty needs to know of the data."""

from typing import NamedTuple

from solver._base.arrays import Floats


class Layout(NamedTuple):
    n: int
    positions: Floats | None = None
    """Distinct and sorted: shape (n,) on a line, (n, d) for scattered points."""
    shape: tuple[int, ...] | None = None
    """The grid's shape, if the data came with more than one axis."""

    @property
    def is_line(self) -> bool:
        return self.shape is None and (self.positions is None or self.positions.ndim == 1)
