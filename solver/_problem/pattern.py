"""Which base vectors a fit is orthogonal to: its pieces and its degrees of freedom."""

from dataclasses import dataclass

import numpy as np

from solver._base.arrays import Bools, Floats, Ints
from solver._base.rank import rank
from solver._base.values import lazy
from solver._problem.intervals import stack
from solver._problem.sample import Sample, weighted_residuals
from solver._problem.structure import Structure
from solver._problem.term import Term
from solver.families.family import Family, mean_at_zero

# Rounding never leaves a step of this share of the data's size, so most fits need no closer look.
CERTAINLY_REAL = 1e-9
# Twice the most that storing a number can change it, relative to its size.
STORED = float(np.finfo(np.float64).eps)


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

    @lazy
    def off_zero(self) -> Bools:
        """For each node, whether the term in e_i leaves its theta free."""
        if (nodes := self.structure.nodes) is None:
            return np.ones(self.mean.size, bool)
        if self.active is not None:
            return self.active_in(nodes)
        with np.errstate(invalid="ignore"):  # Both may be infinite.
            off, offsets = self.natural != 0, self.mean - mean_at_zero(self.family)
        if self._any_doubtful(offsets, off):
            correction, doubt = self._rounding
            off &= abs(offsets + correction) > doubt
        return np.asarray(off | nodes.fixed())

    @lazy
    def steps(self) -> Bools:
        """For each pair, whether it lies between two pieces."""
        if (pairs := self.structure.pairs) is None:
            return np.zeros(0, bool)
        if self.active is not None:
            return self.active_in(pairs)
        tails, heads = pairs.ends(self.mean)
        with np.errstate(invalid="ignore"):  # Both may be infinite.
            moves, steps = tails != heads, heads - tails
        if self._any_doubtful(steps, moves):
            correction, doubt = (pairs.ends(values) for values in self._rounding)
            moves &= ~(abs(steps + (correction[1] - correction[0])) <= doubt[0] + doubt[1])
        return pairs.apart(moves)

    @lazy
    def level_sets(self) -> Ints:
        """Label the nodes that equal values connect."""
        pairs = self.structure.pairs
        return pairs.pieces(self.steps) if pairs else np.arange(self.mean.size)

    def active_in(self, term: Term) -> Bools:
        """The part of `active` that belongs to one of the structure's terms."""
        assert self.active is not None
        terms = self.structure.terms
        place = next(place for place, other in enumerate(terms) if other is term)
        start = sum(earlier.count for earlier in terms[:place])
        return self.active[start : start + term.count]

    def _any_doubtful(self, steps: Floats, moves: Bools) -> bool:
        limit = CERTAINLY_REAL * self.sample.magnitude
        return bool((moves & (steps <= limit) & (steps >= -limit)).any())

    @lazy
    def _rounding(self) -> tuple[Floats, Floats]:
        pairs, pieces = self.structure.pairs, np.arange(self.mean.size)
        if pairs:
            pieces = pairs.pieces(pairs.apart(np.not_equal(*pairs.ends(self.mean))))
        return _rounding_of_levels(self, pieces)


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


def _rounding_of_levels(pattern: Pattern, pieces: Ints) -> tuple[Floats, Floats]:
    """For each node, its piece's exact level is its mean plus a correction, give or take a doubt.

    Typed in decimals, two pieces often have exactly one level, which rounding then splits. Some of
    that rounding is in the sums, grows with a piece's length, and is corrected by balancing the
    residuals against the penalty again, exactly. The rest is in the data and the intervals as they
    are stored, and can only be bounded.
    """
    sample, structure, mean = pattern.sample, pattern.structure, pattern.mean
    weights, count = sample.full_weights, int(pieces.max()) + 1
    summands = [weighted_residuals(sample.x, sample.weights, mean)]
    owners, free = [pieces], np.ones(mean.size, bool)
    if nodes := structure.nodes:
        sides = np.sign(pattern.natural)
        free = (sides != 0) | nodes.fixed()
        summands.append(-np.where(free, np.where(sides > 0, nodes.upper, nodes.lower), 0.0))
        owners.append(pieces)
    # A summand was rounded when its inputs were stored, and again when it was formed.
    sizes = np.bincount(pieces, weights * _magnitudes(sample) + 2 * sum(map(abs, summands)), count)

    if pairs := structure.pairs:
        tails, heads = pairs.pairs().T
        steps = mean[tails] != mean[heads]
        duals = np.where(mean[heads] > mean[tails], pairs.upper, pairs.lower)[steps]
        flows, ends = np.r_[duals, -duals], np.r_[pieces[tails[steps]], pieces[heads[steps]]]
        summands.append(flows)
        owners.append(ends)
        # One lam that enters a piece's sum with both signs cancels exactly, however large it is.
        one_lam = np.unique(abs(duals[duals != 0])).size == 1
        sizes += 2 * abs(np.bincount(ends, flows if one_lam else abs(flows), count))

    imbalance = _exact_sums(np.concatenate(owners), np.concatenate(summands), count)
    weight = np.bincount(pieces, weights, count)[pieces]
    share = np.divide(1, weight, out=np.zeros(mean.size), where=free & (weight > 0))
    return imbalance[pieces] * share, STORED * sizes[pieces] * share


def _magnitudes(sample: Sample) -> Floats:
    """The size of each node's value, and of the terms that were summed if it stands for ties."""
    if (nodes := sample.node_of_row) is None:
        return abs(sample.x)
    offsets = np.nan_to_num(abs(sample.rows - sample.x[nodes]))
    return abs(sample.x) + np.bincount(nodes, offsets, sample.x.size)


def _exact_sums(owners: Ints, terms: Floats, count: int) -> Floats:
    """Each owner's sum. The terms' leading digits add without rounding, and the rest are tiny."""
    bound = 4 * np.bincount(owners, abs(terms), count)[owners]
    leading = (terms + bound) - bound
    return np.add(np.bincount(owners, leading, count), np.bincount(owners, terms - leading, count))
