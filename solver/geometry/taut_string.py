"""The taut string (the paper's Section 6.2): a fit on a line, seen through its cumulative sum."""

from typing import NamedTuple

import numpy as np

from solver._base.arrays import Floats


class TautString(NamedTuple):
    """Each field has n + 1 entries. The string is the shortest path through the tube."""

    distance: Floats
    """The cumulative weight."""
    centre: Floats
    """The cumulative sum of the data."""
    lower: Floats
    """The tube's floor. Both ends are pinned to the centre; a constraint has one wall only."""
    upper: Floats
    """The tube's ceiling."""
    string: Floats
    """The cumulative sum of the fit."""


def string_through(
    x: Floats, weights: Floats, mean: Floats, bounds: tuple[Floats, Floats]
) -> TautString:
    distance, centre, string = (np.r_[0.0, np.cumsum(weights * v)] for v in (1.0, x, mean))
    lower, upper = (centre + np.r_[0.0, ends, 0.0] for ends in bounds)
    return TautString(distance, centre, lower, upper, string)
