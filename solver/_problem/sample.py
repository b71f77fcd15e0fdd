"""Checked data, with tied rows merged into nodes and missing ones given no weight."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from solver._base.arrays import Floats, Ints
from solver._base.checks import as_floats, require, wrong_shape
from solver._problem.layout import ZERO, Layout, Origin, as_offsets
from solver.errors import RefusalError

# Products of two values and two weights must neither overflow nor vanish.
LARGEST_VALUE, LARGEST_WEIGHT = 1e100, 1e50


@dataclass(slots=True)
class Sample:
    rows: Floats
    """The caller's x in its own shape and order, NaN where missing."""
    x: Floats
    """One finite value per node."""
    weights: Floats | None
    """One per node, zero where missing; None if all are 1."""
    layout: Layout
    node_of_row: Ints | None = None
    origin: Origin = ZERO
    """What the layout's positions are measured from."""

    @property
    def full_weights(self) -> Floats:
        return np.ones(self.x.size) if self.weights is None else self.weights

    @property
    def observed(self) -> Ints:
        """The nodes that are not missing."""
        return np.arange(self.x.size) if self.weights is None else np.flatnonzero(self.weights)

    @property
    def magnitude(self) -> float:
        """The largest absolute value in any row."""
        return float(max(np.fmax.reduce(self.rows, None), -np.fmin.reduce(self.rows, None)))

    @property
    def certifying_weights(self) -> Floats:
        """The weights, with a missing point's imbalance charged as that of the lightest point."""
        if (weights := self.weights) is None:
            return np.broadcast_to(1.0, self.x.size)
        return np.where(weights > 0, weights, weights.min(where=weights > 0, initial=np.inf))

    @property
    def last_observed(self) -> Ints:
        """For each node, the rank among observed nodes of the latest one, or else of the first."""
        return np.asarray(np.maximum(np.cumsum(self.full_weights > 0) - 1, 0))

    def without(self, nodes: Ints) -> "Sample":
        """The same sample with these nodes missing, and no trace of their values."""
        x, weights = self.x.copy(), self.full_weights.copy()
        weights[nodes] = 0.0
        x[nodes] = np.average(x, weights=weights)
        return replace(self, x=x, weights=weights)

    def per_row(self, values: np.ndarray) -> np.ndarray:
        """Spread one value per node over the caller's rows, read-only since fits share them."""
        if self.node_of_row is not None:
            values = values[self.node_of_row]
        values = values.reshape(self.rows.shape)
        values.setflags(write=False)
        return values

    def per_node(self, values: Floats) -> Floats:
        """Undo `per_row`."""
        if self.node_of_row is None:
            return values.reshape(-1)
        merged = np.empty(self.x.size)
        merged[self.node_of_row] = values
        return merged


def weighted_residuals(x: Floats, weights: Floats | None, mean: Floats) -> Floats:
    """w (x - mean), which is 0 at a missing point even if its mean is infinite."""
    return x - mean if weights is None else weights * np.where(weights > 0, x - mean, 0.0)


def prepare(x: ArrayLike, weights: ArrayLike | None, positions: ArrayLike | None) -> Sample:
    rows = as_floats("x", x)
    if rows.size == 0 or rows.ndim == 0:
        raise wrong_shape("x", "be an array with at least one value", rows.shape)
    row_weights = None if weights is None else as_weights(weights, rows.shape)
    values = rows.reshape(-1)

    # The extremes show NaN, infinity and overflow alike. Finding them by index is the quicker way.
    moderate = -LARGEST_VALUE <= values[values.argmin()] <= values[values.argmax()] <= LARGEST_VALUE
    if row_weights is not None or not moderate:
        require("x", rows, ~(abs(rows) > LARGEST_VALUE), f"be finite (within {LARGEST_VALUE:g})")
        values, row_weights = _fill_missing(values, row_weights)

    if positions is None:
        layout = Layout(values.size, None, rows.shape if rows.ndim > 1 else None)
        return Sample(rows, values, row_weights, layout)
    offsets, origin = as_offsets(positions)
    if rows.ndim > 1 or offsets.shape[:1] != rows.shape or offsets.ndim > 2 or offsets.size == 0:
        raise RefusalError(
            "positions must have one entry or row for each entry of a one-dimensional x, "
            f"but x has shape {rows.shape} and positions {offsets.shape}"
        )
    offsets = offsets[:, 0] if offsets.shape[1:] == (1,) else offsets
    return replace(_merge_ties(rows, values, row_weights, offsets), origin=origin)


def as_weights(weights: ArrayLike, shape: tuple[int, ...]) -> Floats:
    checked = as_floats("weights", weights)
    if checked.shape != shape:
        raise RefusalError(f"weights must have the shape of x, {shape}, not {checked.shape}")
    if not 1 / LARGEST_WEIGHT <= checked.min() <= checked.max() <= LARGEST_WEIGHT:
        require("weights", checked, np.isfinite(checked), "be finite")
        require("weights", checked, checked >= 0, "be zero or more")
        moderate = checked.clip(1 / LARGEST_WEIGHT, LARGEST_WEIGHT) == checked
        span = f"from {1 / LARGEST_WEIGHT:g} to {LARGEST_WEIGHT:g}"
        require("weights", checked, moderate | (checked == 0), f"be zero or {span}")
    return checked.reshape(-1)


def _fill_missing(values: Floats, weights: Floats | None) -> tuple[Floats, Floats | None]:
    missing = np.isnan(values)
    if weights is not None:
        missing |= weights == 0
    if missing.all():
        raise RefusalError("x must have an observed value, but each is NaN or has zero weight")
    if missing.any():
        weights = np.where(missing, 0.0, 1.0 if weights is None else weights)
        values[missing] = np.nan
        values = np.where(missing, 0.0, values)
        values[missing] = np.average(values, weights=weights)
    return values, None if weights is None or (weights == 1).all() else weights


def _merge_ties(rows: Floats, values: Floats, weights: Floats | None, positions: Floats) -> Sample:
    if positions.ndim == 1 and (positions[1:] > positions[:-1]).all():
        return Sample(rows, values, weights, Layout(values.size, positions))

    axis = 0 if positions.ndim == 2 else None
    distinct, node_of_row = np.unique(positions, axis=axis, return_inverse=True)
    n = len(distinct)
    # Averaging offsets from one of a node's own rows keeps a lone or repeated value exact.
    x = np.empty(n)
    x[node_of_row] = values
    if weights is not None:
        x[node_of_row[weights > 0]] = values[weights > 0]
    totals = np.bincount(node_of_row, weights, n).astype(np.float64)
    offsets = (values - x[node_of_row]) * (1.0 if weights is None else weights)
    x += np.bincount(node_of_row, offsets, n) / np.where(totals > 0, totals, 1.0)
    node_weights = None if (totals == 1).all() else totals
    return Sample(rows, x, node_weights, Layout(n, distinct), node_of_row)
