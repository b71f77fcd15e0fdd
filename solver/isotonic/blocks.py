"""Deng and Zhang's block estimators for a table that rises along both of its axes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from solver import _algorithms
from solver._base.arrays import Floats, Ints
from solver._base.checks import wrong_shape
from solver._base.progress import portion
from solver._problem.sample import prepare

# Time grows with the square of the number of cells.
MAX_CELLS = 40_000


@dataclass(frozen=True)
class BlockEstimates:
    """The result of `block_estimates`. A box runs from u <= cell to v >= cell, and has mean m."""

    max_min: Floats
    """The greatest over u of the least m over v."""
    min_max: Floats
    """The least over v of the greatest m over u."""
    max_min_boxes: Ints
    """For each cell, the (top, left, bottom, right) of the box that decides it, inclusive."""
    min_max_boxes: Ints
    """Likewise for `min_max`."""

    @property
    def mid_point(self) -> Floats:
        """The average of the two estimates."""
        return (self.max_min + self.min_max) / 2


def block_estimates(x: ArrayLike, *, weights: ArrayLike | None = None) -> BlockEstimates:
    """Estimate each cell of a table that rises along both axes by the mean of one box.

    Parameters
    ----------
    x, weights : array_like
        A table of up to 40,000 cells, and its optional weights. NaN or 0 weight is an empty cell.

    Returns
    -------
    BlockEstimates

    Raises
    ------
    RefusalError
        For bad input, or a larger table.

    Examples
    --------
    >>> import solver as sv
    >>> sv.block_estimates([[0, 12], [24, 0]]).mid_point.tolist()
    [[0.0, 7.5], [12.0, 12.0]]
    """
    sample = prepare(x, weights, None)
    if sample.rows.ndim > 2 or sample.x.size > MAX_CELLS:
        raise wrong_shape("x", f"be a table of at most {MAX_CELLS:,} cells", sample.rows.shape)
    shape = np.atleast_2d(sample.rows).shape
    values, masses = sample.x.reshape(shape), sample.full_weights.reshape(shape)
    with portion(0, 0.5):
        max_min, boxes = _algorithms.block_means.max_min(values, masses)
    # Turning the table over and negating it swaps the roles of the maximum and the minimum.
    with portion(0.5, 1):
        values, masses = -np.flip(values).copy(), np.flip(masses).copy()
        turned, turned_boxes = _algorithms.block_means.max_min(values, masses)
    return BlockEstimates(
        max_min.reshape(sample.rows.shape),
        0.0 - np.flip(turned).reshape(sample.rows.shape),
        boxes,
        np.tile(shape, 2) - 1 - np.roll(turned_boxes[::-1, ::-1], 2, axis=2),
    )
