"""How much the data vary about their means, judged from neighbours so that no fit is needed."""

import numpy as np

from solver._base.arrays import Floats, Ints
from solver._base.matrices import adjacency
from solver._problem.intervals import Edges
from solver._problem.sample import Sample
from solver.families.family import Family
from solver.families.separable import Gaussian

MEDIAN_DEVIATION = 0.6745
"""The median of |N(0, 1)|."""
WINDOW = 15
"""The points that give a local mean: enough to steady it, and few enough to seldom span a jump."""
JUMP = 4.5
"""A second difference of more standard deviations than this is a jump, not noise."""


def noise_level(sample: Sample) -> float:
    """The standard deviation at weight 1, judged from second differences so as to ignore trends."""
    observed = sample.full_weights > 0
    x = sample.x[observed]
    if x.size < 3:
        return float(x.std()) or 1.0
    return _typical(_bends(x, sample.full_weights[observed])) or 1.0


def estimate_dispersion(sample: Sample, family: Family, graph: Edges | None) -> float:
    """The data's variance as a multiple of the family's, or 1 if they say nothing of it.

    This is Pearson's estimate, with second differences for residuals. A median alone would be far
    off for counts and for skewed data, so it only starts a mean from which jumps are left out.
    """
    if isinstance(family, Gaussian):
        return noise_level(sample) ** 2
    family.check(sample.rows)
    nodes = _depth_first(graph) if graph and not sample.layout.shape else np.arange(sample.x.size)
    nodes = nodes[sample.full_weights[nodes] > 0]
    x, weights = sample.x[nodes], sample.full_weights[nodes]
    if x.size < 3:
        return 1.0
    family = family.given(x)
    with np.errstate(all="ignore"):
        variances = family.curvature(family.natural(_local_means(x, weights)))
        sizes = _bends(x, weights) / np.sqrt(variances[1:-1])
    # A stretch that stays at an end of the range has no variance, whatever the dispersion.
    sizes = sizes[np.isfinite(sizes)]
    return _without_jumps(sizes) if sizes.any() else 1.0


def _bends(x: Floats, weights: Floats) -> Floats:
    """The sizes of the second differences, scaled to the variance of one point of weight 1."""
    return np.asarray(abs(np.diff(x, 2)) / np.sqrt(np.convolve(1 / weights, [1, 4, 1], "valid")))


def _typical(sizes: Floats) -> float:
    """Their standard deviation. The median resists jumps, but is 0 for data that mostly repeat."""
    return float(np.median(sizes) / MEDIAN_DEVIATION or np.sqrt(np.mean(sizes**2)))


def _without_jumps(sizes: Floats) -> float:
    """The mean square of the sizes, taking in each larger one until it would be a jump."""
    ordered = np.sort(sizes)
    mean_squares = np.cumsum(ordered**2) / np.arange(1, ordered.size + 1)
    beyond = np.maximum(np.sqrt(mean_squares), _typical(sizes)) * JUMP
    last = np.argmax(np.r_[ordered[1:], np.inf] > beyond)
    return float(mean_squares[last] or mean_squares[-1])


def _local_means(x: Floats, weights: Floats) -> Floats:
    totals, masses = (np.convolve(values, np.ones(WINDOW)) for values in (weights * x, weights))
    return np.asarray(totals / masses)[WINDOW // 2 : WINDOW // 2 + x.size]


def _depth_first(graph: Edges) -> Ints:
    """An order of a graph's nodes in which most follow a neighbour.

    SciPy's search takes quadratic time on a star, and covers only one component.
    """
    links = adjacency(graph.n, graph.edges)
    links = links + links.T
    seen: dict[int, None] = {}
    waiting = list(range(graph.n))[::-1]
    while waiting:
        if (node := waiting.pop()) not in seen:
            seen[node] = None
            waiting += links.indices[links.indptr[node] : links.indptr[node + 1]].tolist()
    return np.array(list(seen))
