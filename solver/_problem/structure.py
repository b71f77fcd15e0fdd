"""Sorting a base by what its vectors are, however the penalty was written."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from solver._base.arrays import Floats, Ints
from solver._problem.intervals import (
    Chain,
    Coordinates,
    Edges,
    Pairs,
    Rows,
    Term,
    as_known,
    stacked_bounds,
)
from solver.families.symmetry import Symmetry


@dataclass(slots=True)
class Structure:
    nodes: Coordinates | None
    pairs: Pairs | None
    others: list[Term]

    @property
    def terms(self) -> list[Term]:
        return [term for term in (self.nodes, self.pairs, *self.others) if term]

    def symmetry(self) -> Symmetry:
        needed = Symmetry.NONE
        for term in self.terms:
            needed |= term.symmetry()
        return needed


def analyse(terms: Sequence[Term]) -> Structure:
    nodes: Coordinates | None = None
    pairs: list[Pairs] = []
    others: list[Term] = []
    for whole in terms:
        for term in _split(whole) if type(whole) is Rows else (as_known(whole),):
            if term.count == 0:
                continue
            if isinstance(term, Pairs):
                pairs.append(term)
            elif isinstance(term, Coordinates):
                nodes = term if nodes is None else _add_intervals(nodes, term)
            else:
                others.append(term)
    return Structure(nodes, _join(pairs) if pairs else None, others)


def _add_intervals(first: Coordinates, second: Coordinates) -> Coordinates:
    return replace(first, lower=first.lower + second.lower, upper=first.upper + second.upper)


def _split(term: Rows) -> Iterator[Term]:
    """Pick out the multiples of e_i and of e_j - e_i."""
    rows, n = term.rows, term.n
    lower, upper = term.bounds()
    start, length = rows.indptr[:-1], np.diff(rows.indptr)
    first, last = rows.data[start], rows.data[start + length - 1]
    first_node, last_node = rows.indices[start], rows.indices[start + length - 1]
    scaled = np.sort([lower * last, upper * last], axis=0)

    single = length == 1
    if single.any():
        yield Coordinates(n, *_totals(last_node[single], scaled[:, single], n))
    pair = (length == 2) & (first == -last)
    ends = np.column_stack([first_node, last_node]).astype(np.int64)
    yield Edges(n, scaled[0, pair], scaled[1, pair], ends[pair])
    yield term.select(~single & ~pair)


def _join(terms: list[Pairs]) -> Pairs:
    """One term for all pairs: a chain if only neighbours are joined, in either direction."""
    if len(terms) == 1 and isinstance(terms[0], Chain):
        return terms[0]
    n = terms[0].n
    edges = np.concatenate([term.pairs() for term in terms])
    lower, upper = stacked_bounds(terms)
    direction = edges[:, 1] - edges[:, 0]
    if (abs(direction) != 1).any():
        return Edges(n, lower, upper, edges)
    forwards = np.where(direction == 1, [lower, upper], [-upper, -lower])
    links = edges.min(axis=1)
    breaks = np.bincount(links, minlength=n - 1) == 0
    return Chain(n, *_totals(links, forwards, n - 1), breaks if breaks.any() else None)


def _totals(index: Ints, bounds: Floats, count: int) -> tuple[float | Floats, float | Floats]:
    """Add up the intervals of parallel vectors; equal ends become one number, for fast kernels."""
    lower, upper = (np.bincount(index, ends, count).astype(np.float64) for ends in bounds)
    if (lower == lower[0]).all() and (upper == upper[0]).all():
        return float(lower[0]), float(upper[0])
    return lower, upper
