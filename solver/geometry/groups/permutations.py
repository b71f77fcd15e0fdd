"""The groups of the paper's Table 1, read off a graph and worked by sorting."""

import math
from collections import Counter
from itertools import combinations

import numpy as np
import scipy

from solver._base.arrays import Floats, Ints, Sparse
from solver._base.matrices import components, end_columns
from solver.geometry.groups.catalogue import Kind
from solver.geometry.groups.factor import Factor
from solver.geometry.groups.naming import describe_coordinates


class Permutations(Factor):
    """The group of the vectors e_j - e_i, one for each edge (i, j), and e_i for each loop (i, i).

    It permutes each connected component (Proposition 6.2), and changes signs in those with a
    loop. In its chamber each component decreases, and a signed one is nonnegative too.
    """

    def __init__(self, rows: Sparse) -> None:
        edges = end_columns(rows)
        labels, (tails, heads) = components(rows.shape[1], edges), edges.T
        sizes = np.bincount(labels)
        signed = np.bincount(labels[tails[tails == heads]], minlength=sizes.size) > 0
        moved = signed | (sizes > 1)

        nodes = np.argsort(labels, kind="stable")
        self.columns = nodes[moved[labels[nodes]]]
        self._sizes, self._signed = sizes[moved], signed[moved]
        self._starts = np.cumsum(self._sizes) - self._sizes
        self._component = np.repeat(np.arange(self._sizes.size), self._sizes)
        self._may_flip = self._signed[self._component]
        self._has_next = np.diff(self._component, append=-1) == 0

        self.kinds = Counter()
        for letter, ranks in ("A", sizes[moved & ~signed] - 1), ("B", sizes[signed]):
            distinct, powers = np.unique(ranks, return_counts=True)
            for rank, power in zip(distinct.tolist(), powers.tolist(), strict=True):
                self.kinds[Kind(letter if rank > 1 else "A", rank)] += power

    def describe(self) -> str:
        return describe_coordinates(self._sizes[self._signed], self._sizes[~self._signed])

    def simple_roots(self) -> Floats:
        nodes = np.flatnonzero(self._has_next | self._may_flip)
        roots = np.zeros((nodes.size, self.columns.size))
        roots[np.arange(nodes.size), nodes] = 1
        pairs = np.flatnonzero(self._has_next[nodes])
        roots[pairs, nodes[pairs]] = math.sqrt(0.5)
        roots[pairs, nodes[pairs] + 1] = -math.sqrt(0.5)
        return roots

    def fold(self, x: Floats) -> Floats:
        values = np.where(self._may_flip, np.abs(x), x)
        return values[np.lexsort((-values, self._component))]

    def positive_part(self, x: Floats) -> Floats:
        # An unsigned component's mean lies outside the span, and may belong to another factor.
        means = np.where(self._signed, 0, np.add.reduceat(x, self._starts) / self._sizes)
        spanned = x - means[self._component]
        # The coefficients of e_i - e_(i+1), and of a last e_i, are partial sums.
        sums = np.cumsum(spanned)
        sums -= (sums - spanned)[self._starts][self._component]
        coefficients = np.maximum(sums, 0)
        return np.asarray(coefficients - np.roll(coefficients * self._has_next, 1))

    def log10_orbit_size(self, x: Floats, tolerance: float) -> float:
        values = self.fold(x)
        _, ties = self._runs(values, tolerance)
        log_factorials = [scipy.special.gammaln(counts + 1).sum() for counts in (self._sizes, ties)]
        flips = np.count_nonzero(self._may_flip & (values > tolerance))
        return float(log_factorials[0] - log_factorials[1] + flips * math.log(2)) / math.log(10)

    def orbit(self, x: Floats, tolerance: float) -> Floats:
        values = self.fold(x)
        starts, ties = self._runs(values, tolerance)
        varied = ties < self._sizes[self._component[starts]]
        # NaN marks the places still to be dealt a value.
        points = np.where(np.repeat(varied, ties), np.nan, values)[np.newaxis]
        for start, count in zip(starts[varied], ties[varied], strict=True):
            in_component = self._component == self._component[start]
            vacant = np.nonzero(np.isnan(points) & in_component)[1].reshape(len(points), -1)
            choices = np.array(list(combinations(range(vacant.shape[1]), count)))
            points = np.repeat(points, len(choices), axis=0)
            places = vacant[:, choices].reshape(-1, count)
            np.put_along_axis(points, places, values[start : start + count], axis=1)

        flippable = np.nonzero(self._may_flip & (points > tolerance))[1].reshape(len(points), -1)
        for places in flippable.T:
            flipped = points.copy()
            flipped[np.arange(len(points)), np.resize(places, len(points))] *= -1
            points = np.concatenate([points, flipped])
        return points

    def _runs(self, values: Floats, tolerance: float) -> tuple[Ints, Ints]:
        """The start and the length of each run of equal values in a point of the chamber."""
        tied = self._has_next[:-1] & (values[:-1] - values[1:] <= tolerance)
        starts = np.flatnonzero(np.append(True, ~tied))
        return starts, np.diff(starts, append=values.size)
