"""The terms of a solar penalty: base vectors of one kind, each with an interval.

With the vectors as the rows of D, such a term charges sum_j h_j((D theta)_j), where h_j(d) is
upper_j * d for a jump d > 0 and lower_j * d for d < 0.
"""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self, cast

import numpy as np
import scipy

from solver._base.arrays import Bools, Floats, Ints, OneOrEach, Sparse
from solver._base.matrices import components, end_columns, nodes_and_edges, row_links, unit_rows
from solver._problem.term import Term
from solver.errors import RefusalError
from solver.families.family import Symmetry

# A sum below this fraction of its terms' sizes is a zero, but for rounding.
CANCELLED = 1e-13


@dataclass(slots=True)
class Intervals(Term):
    """A sum of segments and rays."""

    lower: OneOrEach
    upper: OneOrEach

    @abstractmethod
    def matrix(self) -> Sparse:
        """The base vectors as rows, at the length that the intervals multiply."""

    @abstractmethod
    def entries(self) -> int:
        """How many nonzero entries `matrix` would have."""

    def coefficients(self, z: Floats) -> Floats | None:
        """The alpha with D' alpha = z, for the kinds that have only one."""
        return None

    def bounds(self) -> tuple[Floats, Floats]:
        return np.full(self.count, self.lower), np.full(self.count, self.upper)

    def fixed(self) -> Bools:
        """The intervals that are single points, and so only add a linear term."""
        return np.broadcast_to(self.lower == self.upper, self.count)

    def jumps(self, theta: Floats) -> Floats:
        """D theta, with exactly 0 where a row's terms cancel but for rounding."""
        rows = self.matrix()
        jumps = rows @ theta
        return np.where(abs(jumps) > CANCELLED * (abs(rows) @ abs(theta)), jumps, 0.0)

    def support(self, theta: Floats) -> float:
        jumps = self.jumps(theta)
        real = jumps != 0  # An infinite end times 0 would be NaN.
        return float(np.where(jumps > 0, self.upper, self.lower)[real] @ jumps[real])

    def project(self, coefficients: Floats) -> Floats:
        return coefficients.clip(self.lower, self.upper)

    def scaled(self, factor: float) -> Self:
        def scale(ends: OneOrEach) -> OneOrEach:
            scaled = np.where(np.isfinite(ends) & (ends != 0), factor, 1.0) * ends
            return scaled if scaled.ndim else float(scaled)

        return replace(self, lower=scale(self.lower), upper=scale(self.upper))

    def radii(self) -> Floats:
        ends = abs(np.concatenate(self.bounds()))
        return ends[np.isfinite(ends) & (ends > 0)]

    def holds_zero(self) -> bool:
        # Every fit asks, and most have plain numbers for ends.
        holds = (self.lower <= 0) & (self.upper >= 0)
        return holds if isinstance(holds, bool) else bool(holds.all())

    def mixes(self, weights: Floats) -> bool:
        first, other = weights[row_links(self.matrix()).T]
        return bool((first != other).any())

    def gauge(self, z: Floats) -> float | None:
        if (alpha := self.coefficients(z)) is None:
            return None
        sides = (alpha, self.upper), (-alpha, -self.lower)
        # No factor changes an end of 0, so what lies beyond one is rounding.
        return max(float(np.max(a / np.where(end > 0, end, np.inf), initial=0)) for a, end in sides)


@dataclass(slots=True)
class Coordinates(Intervals):
    """e_i for every node: reflections change signs."""

    @property
    def count(self) -> int:
        return self.n

    def matrix(self) -> Sparse:
        return scipy.sparse.eye_array(self.n, format="csr")

    def entries(self) -> int:
        return self.n

    def symmetry(self) -> Symmetry:
        return Symmetry.SIGNS

    def coefficients(self, z: Floats) -> Floats:
        return z


@dataclass(slots=True)
class Pairs(Intervals):
    """e_j - e_i for some pairs (i, j): reflections swap the two."""

    @abstractmethod
    def pairs(self) -> Ints: ...

    def matrix(self) -> Sparse:
        signs, starts = np.tile([-1.0, 1.0], self.count), 2 * np.arange(self.count + 1)
        entries = (signs, self.pairs().flatten(), starts)
        return scipy.sparse.csr_array(entries, shape=(self.count, self.n))

    def entries(self) -> int:
        return 2 * self.count

    def symmetry(self) -> Symmetry:
        return Symmetry.PERMUTATIONS

    def ends(self, values: Floats) -> tuple[Floats, Floats]:
        """The values at each pair's tail and head."""
        tails, heads = values[self.pairs().T]
        return tails, heads

    def apart(self, moves: Bools) -> Bools:
        """The pairs that are not joined, if theta moves along these."""
        return moves

    def pieces(self, cut: Bools) -> Ints:
        """Label what stays connected without the pairs that are cut."""
        return components(self.n, self.pairs()[~cut])


@dataclass(slots=True)
class Chain(Pairs):
    """Each node and the next."""

    breaks: Bools | None = None
    """Where a graph of several paths has no edge, and the interval is only 0."""

    @property
    def count(self) -> int:
        return self.n - 1

    def pairs(self) -> Ints:
        return np.column_stack([np.arange(self.count), np.arange(1, self.n)])

    def ends(self, values: Floats) -> tuple[Floats, Floats]:
        return values[:-1], values[1:]

    def apart(self, moves: Bools) -> Bools:
        return moves if self.breaks is None else moves | self.breaks

    def pieces(self, cut: Bools) -> Ints:
        labels = np.zeros(self.n, np.int64)
        labels[1:] = cut
        return labels.cumsum()

    def mixes(self, weights: Floats) -> bool:
        joined = np.ndim(self.upper - self.lower) == 0 or self.lower != self.upper
        return bool((joined & (weights[1:] != weights[:-1])).any())

    def coefficients(self, z: Floats) -> Floats:
        return -np.cumsum(z[:-1])


@dataclass(slots=True)
class Edges(Pairs):
    """The edges of any graph."""

    edges: Ints

    @property
    def count(self) -> int:
        return len(self.edges)

    def pairs(self) -> Ints:
        return self.edges


@dataclass(slots=True)
class Differences(Intervals):
    """The jumps in the derivative of the given order, by divided differences."""

    order: int
    positions: Floats

    @property
    def count(self) -> int:
        return max(self.n - self.order - 1, 0)

    @property
    def charges_every_bend(self) -> bool:
        """Whether each jump costs the same up as down, and only polynomials are free."""
        return bool(np.all((self.upper > 0) & (self.lower == -self.upper)))

    def spans(self) -> list[Floats]:
        """The divisors that turn differences into the first, second, ... derivative."""
        t = self.positions
        return [(t[k:] - t[:-k]) / k for k in range(1, self.order + 1)]

    def matrix(self) -> Sparse:
        rows = Chain(self.n, 0.0, 0.0).matrix()
        for span in self.spans():
            derivative = scipy.sparse.diags_array(1 / span) @ rows
            rows = Chain(len(span), 0.0, 0.0).matrix() @ derivative
        return rows

    def entries(self) -> int:
        return (self.order + 2) * self.count

    def symmetry(self) -> Symmetry:
        return Symmetry.CONTRASTS

    def coefficients(self, z: Floats) -> Floats:
        for span in self.spans():
            z = -np.cumsum(z[:-1]) * span
        return -np.cumsum(z[:-1])

    def unit(self) -> float:
        return float(np.diff(self.positions).mean() ** self.order)


@dataclass(slots=True)
class Rows(Intervals):
    """Any vectors."""

    rows: Sparse

    @property
    def count(self) -> int:
        return self.rows.shape[0]

    def matrix(self) -> Sparse:
        return self.rows

    def entries(self) -> int:
        return self.rows.nnz

    def symmetry(self) -> Symmetry:
        if not self.totals().any():
            return Symmetry.CONTRASTS
        entries = abs(self.rows.data)
        if (np.diff(self.rows.indptr) == 2).all() and (entries[::2] == entries[1::2]).all():
            return Symmetry.SIGNS | Symmetry.PERMUTATIONS
        return Symmetry.ORTHOGONAL

    def simplified(self) -> tuple[Term, ...]:
        """Pick out the multiples of e_i and of e_j - e_i."""
        (single, pair), ends = nodes_and_edges(self.rows), end_columns(self.rows)
        last = self.rows.data[self.rows.indptr[1:] - 1]
        scaled = np.sort(np.multiply(self.bounds(), last), axis=0)
        edges = Edges(self.n, scaled[0, pair], scaled[1, pair], ends[pair])
        rest = self.select(~single & ~pair)
        if not single.any():
            return edges, rest
        lower, upper = _merged_bounds(ends[single, 0], scaled[:, single], self.n)
        return Coordinates(self.n, lower, upper), edges, rest

    def totals(self) -> Floats:
        """The jumps of a constant."""
        return self.jumps(np.ones(self.n))

    def select(self, chosen: Bools) -> "Rows":
        lower, upper = self.bounds()
        return Rows(self.n, lower[chosen], upper[chosen], self.rows[chosen])

    def normalised(self) -> "Rows":
        """The same penalty on rows of unit length."""
        units, lengths = unit_rows(self.rows)
        return Rows(self.n, self.lower * lengths, self.upper * lengths, units)


# A subclass of one of these is not among them: its rows need not be all that it means.
SOLAR_KINDS = frozenset({Coordinates, Chain, Edges, Differences, Rows})


def stack(terms: Sequence[Term], n: int) -> Rows:
    """All terms as one, in order."""
    if strangers := [type(term).__name__ for term in terms if type(term) not in SOLAR_KINDS]:
        raise RefusalError(
            f"penalty must be a sum of segments and rays for this, but it has a {strangers[0]}"
        )
    solar = cast(Sequence[Intervals], terms)
    matrices = [scipy.sparse.csr_array((0, n)), *(term.matrix() for term in solar)]
    return Rows(n, *_stacked_bounds(solar), scipy.sparse.vstack(matrices, format="csr"))


def join_pairs(terms: list[Pairs]) -> tuple[Chain | None, Edges | None]:
    """One term for all pairs: a chain if only neighbours are joined, in either direction."""
    n, edges = terms[0].n, np.concatenate([term.pairs() for term in terms])
    lower, upper = _stacked_bounds(terms)
    direction = edges[:, 1] - edges[:, 0]
    if (abs(direction) != 1).any():
        return None, Edges(n, lower, upper, edges)
    forwards = np.where(direction == 1, [lower, upper], [-upper, -lower])
    links = edges.min(axis=1)
    breaks = np.bincount(links, minlength=n - 1) == 0
    return Chain(n, *_merged_bounds(links, forwards, n - 1), breaks if breaks.any() else None), None


def _stacked_bounds(terms: Sequence[Intervals]) -> tuple[Floats, Floats]:
    lower, upper = np.hstack([np.empty((2, 0)), *(term.bounds() for term in terms)])
    return lower, upper


def _merged_bounds(index: Ints, bounds: Floats, count: int) -> tuple[OneOrEach, OneOrEach]:
    """Add up the intervals of parallel vectors; equal ends become one number, for fast kernels."""
    lower, upper = (np.bincount(index, ends, count).astype(np.float64) for ends in bounds)
    if (lower == lower[0]).all() and (upper == upper[0]).all():
        return float(lower[0]), float(upper[0])
    return lower, upper
