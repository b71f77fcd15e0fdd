"""The max-min block estimator of a table that increases down its rows and along its columns.

A cell's estimate is the maximum over corners u above and left of it, of the minimum over corners v
below and right of it, of the weighted mean of the box from u to v. For one u, running sums give
every box's mean, and running minima from the far corner serve every cell. That is O(n^2) time and
O(n) memory for n cells.

With empty cells, u counts for a cell only if the box from u to that cell has weight. That changes
nothing at observed cells, keeps the order, and in a single row repeats the previous estimate. A
cell with no data above and left of it takes the least of the other estimates, and that one's box.

The estimator is Deng and Zhang's.
"""

import numpy as np

from solver._algorithms.jit import SLICE, inline, kernel, read_only
from solver._base.arrays import Floats, Ints
from solver._base.progress import checkpoint


def max_min(x: Floats, weights: Floats) -> tuple[Floats, Ints]:
    """The estimates, and for each cell the box that decides it: top, left, bottom and right."""
    fit = np.full(x.shape, -np.inf)
    boxes = np.zeros((*x.shape, 4), np.int64)
    totals, stride = read_only(weights * x), SLICE // x.size + 1
    for start in range(0, x.size, stride):
        checkpoint(1 - (1 - start / x.size) ** 2)  # Later corners have fewer boxes.
        _raise_to_minima(totals, read_only(weights), start, min(start + stride, x.size), fit, boxes)
    unreached = np.isneginf(fit)
    least = np.unravel_index(np.where(unreached, np.inf, fit).argmin(), x.shape)
    fit[unreached], boxes[unreached] = fit[least], boxes[least]
    observed = x[weights > 0]
    return fit.clip(observed.min(), observed.max()), boxes


@kernel
def _raise_to_minima(
    totals: Floats, weights: Floats, start: int, stop: int, fit: Floats, boxes: Ints
) -> None:
    """Try the cells start:stop, in row-major order, as the corner above and left."""
    rows, columns = fit.shape
    means = np.empty((rows, columns))
    sums = np.empty((2, columns))  # each column's total and weight, from the top of the box down
    # For each column of the current row: the least mean of a box that reaches it, and its corner.
    minima, corners = np.empty(columns), np.zeros(columns, np.int64)
    for cell in range(start, stop):
        top, left = divmod(cell, columns)
        _box_means(totals, weights, top, left, sums, means)
        minima[:] = np.inf
        for i in range(rows - 1, top - 1, -1):
            least, corner = np.inf, 0
            for k in range(columns - 1, left - 1, -1):
                j = np.uint64(k)
                if np.isnan(means[i, j]):  # Boxes further left are empty too.
                    break
                if minima[j] <= least:
                    least, corner = minima[j], corners[j]
                if means[i, j] <= least:
                    least, corner = means[i, j], i * columns + k
                minima[j], corners[j] = least, corner
                if least >= fit[i, j]:
                    fit[i, j] = least
                    boxes[i, j, 0], boxes[i, j, 1] = top, left
                    boxes[i, j, 2], boxes[i, j, 3] = divmod(corner, columns)


@inline
def _box_means(
    totals: Floats, weights: Floats, top: int, left: int, sums: Floats, means: Floats
) -> None:
    """The mean of the box from (top, left) to each cell, or NaN, with no subtraction."""
    rows, columns = means.shape
    column_totals, column_weights = sums[0], sums[1]
    for k in range(left, columns):
        column_totals[k] = column_weights[k] = 0.0
    for i in range(top, rows):
        total = weight = 0.0
        for k in range(left, columns):
            j = np.uint64(k)
            column_totals[j] += totals[i, j]
            column_weights[j] += weights[i, j]
            total, weight = total + column_totals[j], weight + column_weights[j]
            means[i, j] = total / weight
