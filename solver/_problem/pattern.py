"""Which base vectors a fit is orthogonal to: its pieces and its degrees of freedom."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from solver._base.arrays import Bools, Floats, Ints
from solver._base.rank import rank
from solver._problem.intervals import Chain, Coordinates, Differences, Pairs, Term, stack
from solver._problem.levels import Levels, levels
from solver._problem.sample import Sample
from solver._problem.structure import Structure
from solver._solve.refinement import mean_at_zero
from solver.families.family import Family
from solver.penalties.graph import components

# Rounding never leaves a step of this share of the data's size, so most fits need no closer look.
CERTAINLY_REAL = 1e-9


@dataclass
class Pattern:
    sample: Sample
    structure: Structure
    family: Family
    mean: Floats
    natural: Floats
    active: Bools | None

    @cached_property
    def labels(self) -> Ints:
        trend = next((t for t in self.structure.others if isinstance(t, Differences)), None)
        if trend is None:
            return self._pieces(self._moves)
        starts = np.zeros(self.mean.size, np.int64)
        # A knot is placed at the middle of the points that its difference spans.
        starts[np.flatnonzero(self._moves(trend)) + trend.order // 2 + 1] = 1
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
            return self._is_off_zero() | (term.lower == term.upper)
        assert isinstance(term, Pairs)
        tails, heads = _ends(term, self.mean)
        moves = tails != heads
        with np.errstate(invalid="ignore"):
            steps = heads - tails
        if self._is_doubtful(steps, moves):
            correction, doubt = (_ends(term, values) for values in self._levels)
            moves &= ~(abs(steps + (correction[1] - correction[0])) <= doubt[0] + doubt[1])
        return _with_breaks(term, moves)

    def _differs(self, term: Pairs) -> Bools:
        return _with_breaks(term, np.not_equal(*_ends(term, self.mean)))

    def _is_off_zero(self) -> Bools:
        with np.errstate(invalid="ignore"):  # Both may be infinite.
            off, offsets = self.natural != 0, self.mean - mean_at_zero(self.family)
        if self._is_doubtful(offsets, off):
            off &= abs(offsets + self._levels.correction) > self._levels.doubt
        return np.asarray(off)

    def _is_doubtful(self, steps: Floats, moves: Bools) -> bool:
        size = np.fmax.reduce(abs(self.sample.rows), axis=None)
        return bool((moves & (abs(steps) <= CERTAINLY_REAL * size)).any())

    @cached_property
    def _levels(self) -> Levels:
        sides = np.sign(self.natural)
        return levels(self.sample, self.structure, self.mean, sides, self._pieces(self._differs))

    def _pieces(self, parts: Callable[[Pairs], Bools]) -> Ints:
        """Label what stays connected without the edges that `parts` picks."""
        n, pairs = self.mean.size, self.structure.pairs
        if isinstance(pairs, Chain):
            starts = np.zeros(n, np.int64)
            starts[1:] = parts(pairs)
            return starts.cumsum()
        return components(n, pairs.pairs()[~parts(pairs)]) if pairs else np.arange(n)


def _ends(term: Pairs, values: Floats) -> tuple[Floats, Floats]:
    """The values at each edge's tail and head."""
    if isinstance(term, Chain):
        return values[:-1], values[1:]
    tails, heads = values[term.pairs().T]
    return tails, heads


def _with_breaks(term: Pairs, moves: Bools) -> Bools:
    return moves | term.breaks if isinstance(term, Chain) and term.breaks is not None else moves
