"""Extending a fit to new positions."""

import numpy as np

from solver._base.arrays import Floats
from solver._base.checks import wrong_shape
from solver._base.progress import paced
from solver._problem.pattern import Pattern
from solver.errors import RefusalError


def by_steps(pattern: Pattern, new: Floats) -> Floats:
    """The value at the last point before each new one; for scattered points, an envelope."""
    layout, pairs, mean = pattern.sample.layout, pattern.structure.pairs, pattern.mean
    known = layout.coordinates
    if known.ndim == 2:
        falling = pairs is not None and np.min(pairs.lower) == 0
        return -_envelope(known, -mean, new) if falling else _envelope(known, mean, new)
    if not layout.is_line or pattern.structure.edges:
        raise RefusalError("positions mean nothing on a graph or grid, so there is no prediction")
    return np.asarray(mean[(np.searchsorted(known, new, side="right") - 1).clip(0)])


def by_polynomials(pattern: Pattern, new: Floats) -> Floats:
    """A trend filter's polynomials in theta, or steps where theta is infinite."""
    steps, family, known = by_steps(pattern, new), pattern.family, pattern.sample.layout.coordinates
    order = max(trend.order for trend in pattern.structure.trends)
    if not family.separable:
        # The link of such a family is affine along the fit, so its means are polynomials too.
        return _polynomial(known, pattern.mean, new, order)
    with np.errstate(all="ignore"):
        theta = _polynomial(known, pattern.natural, new, order)
    return np.where(np.isfinite(theta), family.limiting_mean(theta), steps)


def _polynomial(known: Floats, values: Floats, new: Floats, order: int) -> Floats:
    """Lagrange's form through the next known point and the `order` before it."""
    last = np.searchsorted(known, new).clip(order, known.size - 1)
    total = np.zeros_like(new)
    for own in range(order + 1):
        share = values[last - own]
        for other in set(range(order + 1)) - {own}:
            share = share * (new - known[last - other]) / (known[last - own] - known[last - other])
        total = total + share
    return total


def _envelope(known: Floats, values: Floats, new: Floats) -> Floats:
    """The least increasing extension: the greatest value at or below each new point."""
    if new.shape[1:] != known.shape[1:]:
        raise wrong_shape("positions", f"have {known.shape[1]} columns", new.shape)
    least = values.min()
    below = ((known <= point).all(axis=1) for point in paced(new))
    return np.array([values[chosen].max(initial=least) for chosen in below])
