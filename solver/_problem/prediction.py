"""Extending a fit to new positions."""

import numpy as np

from solver._base.arrays import Floats
from solver._base.progress import paced
from solver._problem.intervals import Differences, Edges
from solver._problem.sample import Sample
from solver._problem.structure import Structure
from solver.errors import RefusalError
from solver.families.family import Family


def predict(
    sample: Sample,
    structure: Structure,
    family: Family,
    mean: Floats,
    natural: Floats,
    new: Floats,
) -> Floats:
    layout = sample.layout
    known = np.arange(float(layout.n)) if layout.positions is None else layout.positions
    if known.ndim == 2:
        falling = structure.pairs is not None and np.min(structure.pairs.lower) == 0
        return -_envelope(known, -mean, new) if falling else _envelope(known, mean, new)
    if not layout.is_line or isinstance(structure.pairs, Edges):
        raise RefusalError("positions mean nothing on a graph or grid, so there is no prediction")

    steps: Floats = mean[(np.searchsorted(known, new, side="right") - 1).clip(0)]
    order = max((t.order for t in structure.others if isinstance(t, Differences)), default=0)
    if order == 0:
        return steps
    if not family.separable:
        # The link of such a family is affine along the fit, so its means are polynomials too.
        return _polynomial(known, mean, new, order)
    with np.errstate(all="ignore"):
        theta = _polynomial(known, natural, new, order)
    # Infinite parameters span no polynomial.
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
        raise RefusalError(
            f"positions must have {known.shape[1]} columns, but has shape {new.shape}"
        )
    least = values.min()
    below = ((known <= point).all(axis=1) for point in paced(new))
    return np.array([values[chosen].max(initial=least) for chosen in below])
