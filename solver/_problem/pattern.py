"""Which base vectors a fit is orthogonal to: its pieces and its degrees of freedom."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from solver._base.arrays import Bools, Floats, Ints
from solver._base.rank import rank
from solver._problem.intervals import Coordinates, Pairs, stack
from solver._problem.levels import Levels, levels
from solver._problem.sample import Sample
from solver._problem.structure import Structure
from solver._problem.term import Term
from solver.families.family import Family, mean_at_zero

# Rounding never leaves a step of this share of the data's size, so most fits need no closer look.
CERTAINLY_REAL = 1e-9


@dataclass
class Pattern:
    """A fit at the nodes, and the base vectors along which its theta is free to move."""

    sample: Sample
    structure: Structure
    family: Family
    mean: Floats
    natural: Floats
    active: Bools | None
    """As in `Solution`. Where it is None, the means are compared instead."""

    @cached_property
    def off_zero(self) -> Bools:
        """For each node, whether the term in e_i leaves its theta free."""
        nodes = self.structure.nodes
        if nodes is None:
            return np.ones(self.mean.size, bool)
        return self._off_zero(nodes) if self.active is None else self.active_in(nodes)

    @cached_property
    def steps(self) -> Bools:
        """For each pair, whether it lies between two pieces."""
        pairs = self.structure.pairs
        if pairs is None:
            return np.zeros(0, bool)
        return self._steps(pairs) if self.active is None else self.active_in(pairs)

    @cached_property
    def level_sets(self) -> Ints:
        return self._connected_without(self.steps)

    def active_in(self, term: Term) -> Bools:
        """The part of `active` that belongs to one of the structure's terms."""
        assert self.active is not None
        terms = self.structure.terms
        place = next(place for place, other in enumerate(terms) if other is term)
        start = sum(earlier.count for earlier in terms[:place])
        return self.active[start : start + term.count]

    def _steps(self, pairs: Pairs) -> Bools:
        tails, heads = pairs.ends(self.mean)
        moves = tails != heads
        with np.errstate(invalid="ignore"):  # Both may be infinite.
            steps = heads - tails
        if self._any_doubtful(steps, moves):
            correction, doubt = (pairs.ends(values) for values in self._levels)
            moves &= ~(abs(steps + (correction[1] - correction[0])) <= doubt[0] + doubt[1])
        return pairs.apart(moves)

    def _off_zero(self, nodes: Coordinates) -> Bools:
        with np.errstate(invalid="ignore"):  # Both may be infinite.
            off, offsets = self.natural != 0, self.mean - mean_at_zero(self.family)
        if self._any_doubtful(offsets, off):
            off &= abs(offsets + self._levels.correction) > self._levels.doubt
        return np.asarray(off | nodes.fixed())

    def _any_doubtful(self, steps: Floats, moves: Bools) -> bool:
        limit = CERTAINLY_REAL * self.sample.magnitude
        return bool((moves & (steps <= limit) & (steps >= -limit)).any())

    @cached_property
    def _levels(self) -> Levels:
        pairs, unequal = self.structure.pairs, np.zeros(0, bool)
        if pairs:
            unequal = pairs.apart(np.not_equal(*pairs.ends(self.mean)))
        pieces = self._connected_without(unequal)
        return levels(self.sample, self.structure, self.mean, np.sign(self.natural), pieces)

    def _connected_without(self, cut: Bools) -> Ints:
        pairs = self.structure.pairs
        return pairs.pieces(cut) if pairs else np.arange(self.mean.size)


def constant_pieces(pattern: Pattern) -> Ints:
    """Label the nodes that equal values connect."""
    return pattern.level_sets


def polynomial_pieces(pattern: Pattern) -> Ints:
    """Label the stretches between the first trend filter's knots."""
    trend, starts = pattern.structure.trends[0], np.zeros(pattern.mean.size, np.int64)
    # A knot is placed at the middle of the points that its difference spans.
    starts[np.flatnonzero(pattern.active_in(trend)) + trend.order // 2 + 1] = 1
    return starts.cumsum()


def df_by_pieces(pattern: Pattern) -> int:
    """The number of pieces that hold an observed value and are not held at theta = 0."""
    structure, weights = pattern.structure, pattern.sample.weights
    if structure.chain and not structure.nodes and (weights is None or weights.all()):
        return int(np.count_nonzero(pattern.steps)) + 1  # The usual case needs no labels.
    labels, free = pattern.level_sets, np.zeros(pattern.mean.size, bool)
    free[labels if weights is None else labels[weights > 0]] = True
    free[labels[~pattern.off_zero]] = False
    return int(np.count_nonzero(free))


def df_by_knots(pattern: Pattern) -> int:
    """One for each knot of a trend filter, and those of a polynomial."""
    (trend,) = pattern.structure.trends
    knots = int(np.count_nonzero(pattern.active_in(trend)))
    return min(knots + trend.order + 1, pattern.sample.observed.size)


def df_by_rank(pattern: Pattern) -> int:
    """The dimension of the space orthogonal to the base vectors that hold theta."""
    assert pattern.active is not None
    n = pattern.mean.size
    held = stack(pattern.structure.terms, n).rows[~pattern.active]
    return min(n - rank(held), pattern.sample.observed.size)
