"""Which base vectors a fit is orthogonal to: its pieces and its degrees of freedom."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from solver.arrays import Bools, Floats, Ints
from solver.penalties.graph import components
from solver.penalties.structure import Structure
from solver.penalties.terms import Chain, Coordinates, Differences, Pairs, Term, stack
from solver.rank import rank
from solver.sample import Sample


@dataclass
class Pattern:
    sample: Sample
    structure: Structure
    mean: Floats
    natural: Floats
    active: Bools | None

    @cached_property
    def labels(self) -> Ints:
        n, pairs = self.mean.size, self.structure.pairs
        trend = next((t for t in self.structure.others if isinstance(t, Differences)), None)
        starts = np.zeros(n, np.int64)
        if trend:
            # A knot is placed at the middle of the points that its difference spans.
            starts[np.flatnonzero(self._moves(trend)) + trend.order // 2 + 1] = 1
        elif isinstance(pairs, Chain):
            starts[1:] = self._moves(pairs)
        elif pairs:
            return components(n, pairs.pairs()[~self._moves(pairs)])
        else:
            return np.arange(n)
        return starts.cumsum()

    @cached_property
    def df(self) -> int:
        structure, observed = self.structure, self.sample.full_weights > 0
        if structure.others:
            held = ~np.concatenate([self._moves(term) for term in structure.terms])
            if len(structure.terms) == 1 and isinstance(structure.others[0], Differences):
                constraints = int(held.sum())
            else:
                constraints = rank(stack(structure.terms, observed.size).rows[held])
            return min(observed.size - constraints, int(observed.sum()))
        free = np.zeros(observed.size, bool)
        free[self.labels[observed]] = True
        if structure.nodes:
            free[self.labels[~self._moves(structure.nodes)]] = False
        return int(free.sum())

    def _moves(self, term: Term) -> Bools:
        """For each of the term's vectors, whether theta is free along it."""
        if self.active is not None:
            start = 0
            for earlier in self.structure.terms:
                if earlier is term:
                    return self.active[start : start + term.count]
                start += earlier.count
        if isinstance(term, Coordinates):
            return np.asarray((self.natural != 0) | (term.lower == term.upper))
        if isinstance(term, Chain):
            return np.asarray(self.mean[1:] != self.mean[:-1])
        assert isinstance(term, Pairs)
        return np.asarray(np.not_equal(*self.mean[term.pairs().T]))
