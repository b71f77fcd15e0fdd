"""Numbers as they pass between the layers."""

import numpy as np
from numpy.typing import NDArray

Point = tuple[float, float]
Array = NDArray[np.float64]

# Relative to its ends, and the least size of those that a scale can be divided by.
_NARROWEST, _SMALLEST = 1e-11, 1e-80


def distinct(low: float, high: float) -> bool:
    """Whether a range is wide enough, beside its rounding errors, to be spread over a screen."""
    return high - low > _NARROWEST * max(abs(high), _SMALLEST)
