"""The level of each piece of a fit from the kernels, to all its digits, and how far to trust them.

Typed in decimals, two pieces often have exactly one level, which rounding then splits. Some of that
rounding is in the sums, grows with a piece's length, and is undone here by summing again exactly.
The rest is in the data and the intervals as they are stored, and can only be bounded.
"""

from typing import NamedTuple

import numpy as np

from solver._base.arrays import Floats, Ints
from solver._problem.sample import Sample, weighted_residuals
from solver._problem.structure import Structure

# Twice the most that storing a number can change it, relative to its size.
STORED = float(np.finfo(np.float64).eps)


class Levels(NamedTuple):
    """For each node, its piece's exact level is mean + correction, give or take `doubt`."""

    correction: Floats
    doubt: Floats


def levels(
    sample: Sample, structure: Structure, mean: Floats, sides: Floats, pieces: Ints
) -> Levels:
    """Balance each piece's residuals against the penalty, given the sign of each node's theta."""
    weights, count = sample.full_weights, int(pieces.max()) + 1
    summands = [weighted_residuals(sample.x, sample.weights, mean)]
    owners, free = [pieces], np.ones(mean.size, bool)
    if nodes := structure.nodes:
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
    return Levels(imbalance[pieces] * share, STORED * sizes[pieces] * share)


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
