"""The structure of a base: blocks of vectors of one kind, each with its intervals.

A term stands for rows D and the penalty sum_j h_j((D theta)_j), where h_j(d) is upper_j * d for
d > 0 and lower_j * d for d < 0. Algorithms and verdicts are chosen by the kinds of term alone.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import scipy

from solver._base.arrays import Bools, Floats, Ints
from solver.errors import RefusalError
from solver.families.symmetry import Symmetry

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# A sum below this fraction of its terms' sizes is a zero, but for rounding.
CANCELLED = 1e-13


@dataclass(slots=True)
class Term(ABC):
    n: int
    lower: float | Floats
    upper: float | Floats

    @property
    @abstractmethod
    def count(self) -> int:
        """The number of base vectors."""

    @abstractmethod
    def matrix(self) -> csr_array:
        """The base vectors as rows, at the length that the intervals multiply."""

    @abstractmethod
    def symmetry(self) -> Symmetry:
        """What a generator must have, to be unchanged by the reflections along these rows."""

    def balance(self, force: Floats) -> Floats | None:
        """The alpha with D' alpha = force, for the kinds of term that have only one."""
        return None

    def bounds(self) -> tuple[Floats, Floats]:
        return np.full(self.count, self.lower), np.full(self.count, self.upper)


@dataclass(slots=True)
class Coordinates(Term):
    """e_i for every node: reflections change signs."""

    @property
    def count(self) -> int:
        return self.n

    def matrix(self) -> csr_array:
        return scipy.sparse.eye_array(self.n, format="csr")

    def symmetry(self) -> Symmetry:
        return Symmetry.SIGNS

    def balance(self, force: Floats) -> Floats:
        return force


@dataclass(slots=True)
class Pairs(Term):
    """e_j - e_i for some pairs (i, j): reflections swap the two."""

    @abstractmethod
    def pairs(self) -> Ints: ...

    def matrix(self) -> csr_array:
        signs, starts = np.tile([-1.0, 1.0], self.count), 2 * np.arange(self.count + 1)
        entries = (signs, self.pairs().flatten(), starts)
        return scipy.sparse.csr_array(entries, shape=(self.count, self.n))

    def symmetry(self) -> Symmetry:
        return Symmetry.PERMUTATIONS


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

    def balance(self, force: Floats) -> Floats:
        return -np.cumsum(force[:-1])


@dataclass(slots=True)
class Edges(Pairs):
    edges: Ints

    @property
    def count(self) -> int:
        return len(self.edges)

    def pairs(self) -> Ints:
        return self.edges


@dataclass(slots=True)
class Differences(Term):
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

    def matrix(self) -> csr_array:
        rows = Chain(self.n, 0.0, 0.0).matrix()
        for span in self.spans():
            derivative = scipy.sparse.diags_array(1 / span) @ rows
            rows = Chain(len(span), 0.0, 0.0).matrix() @ derivative
        return rows

    def symmetry(self) -> Symmetry:
        return Symmetry.CONTRASTS

    def balance(self, force: Floats) -> Floats:
        for span in self.spans():
            force = -np.cumsum(force[:-1]) * span
        return -np.cumsum(force[:-1])


@dataclass(slots=True)
class Rows(Term):
    """Any vectors."""

    rows: csr_array

    @property
    def count(self) -> int:
        return self.rows.shape[0]

    def matrix(self) -> csr_array:
        return self.rows

    def symmetry(self) -> Symmetry:
        if not self.totals().any():
            return Symmetry.CONTRASTS
        entries = abs(self.rows.data)
        if (np.diff(self.rows.indptr) == 2).all() and (entries[::2] == entries[1::2]).all():
            return Symmetry.SIGNS | Symmetry.PERMUTATIONS
        return Symmetry.ORTHOGONAL

    def jumps(self, theta: Floats) -> Floats:
        """D theta, with exactly 0 where a row's terms cancel but for rounding."""
        jumps = self.rows @ theta
        return np.where(abs(jumps) > CANCELLED * (abs(self.rows) @ abs(theta)), jumps, 0.0)

    def charge(self, theta: Floats) -> float:
        """The penalty at theta. A jump that is only rounding must not meet an infinite end."""
        jumps = self.jumps(theta)
        real = jumps != 0
        return float(np.where(jumps > 0, self.upper, self.lower)[real] @ jumps[real])

    def totals(self) -> Floats:
        """The jumps of a constant."""
        return self.jumps(np.ones(self.n))

    def select(self, chosen: Bools) -> Rows:
        lower, upper = self.bounds()
        return Rows(self.n, lower[chosen], upper[chosen], self.rows[chosen])

    def normalised(self) -> Rows:
        """The same penalty on rows of unit length."""
        units, starts = self.rows.copy(), self.rows.indptr
        # Unlike a sum of squares, this neither overflows nor vanishes.
        lengths = np.hypot.reduceat(abs(units.data), starts[:-1])
        units.data /= np.repeat(lengths, np.diff(starts))
        return Rows(self.n, self.lower * lengths, self.upper * lengths, units)


_KINDS = Coordinates, Chain, Edges, Differences, Rows


def as_known(term: Term) -> Term:
    """Refuse any other kind, a subclass included: its rows need not be all that it means."""
    if type(term) not in _KINDS:
        kinds = ", ".join(kind.__name__ for kind in _KINDS)
        raise RefusalError(
            f"penalty must have terms of a kind that the solver knows ({kinds}), "
            f"but it has a {type(term).__name__}"
        )
    return term


def holds_zero(lower: float | Floats, upper: float | Floats) -> bool:
    """Whether every interval does, so that the penalty is never negative."""
    holds = (lower <= 0) & (upper >= 0)
    return holds if isinstance(holds, bool) else bool(holds.all())


def stack(terms: Sequence[Term], n: int) -> Rows:
    """All terms as one, in order."""
    matrices = [scipy.sparse.csr_array((0, n)), *(as_known(term).matrix() for term in terms)]
    return Rows(n, *stacked_bounds(terms), scipy.sparse.vstack(matrices, format="csr"))


def stacked_bounds(terms: Sequence[Term]) -> tuple[Floats, Floats]:
    lower, upper = np.hstack([np.empty((2, 0)), *(term.bounds() for term in terms)])
    return lower, upper
