"""Exact least squares for a base of differences e_j - e_i, on a chain or on any graph.

A term in e_i must be linear here, with lower == upper. `refinement` reduces any other to two such.
"""

import numpy as np

from solver import _algorithms
from solver._base.arrays import Bools, Floats, OneOrEach
from solver._problem.intervals import Pairs
from solver._problem.sample import Sample, weighted_residuals
from solver._problem.solution import Certificate, Solution
from solver._problem.structure import Structure


def fit_points(sample: Sample, structure: Structure) -> Solution:
    """With no pairs, each value is only moved by the linear term."""
    mean = sample.x
    if structure.nodes:
        shift = linear = structure.nodes.lower
        if sample.weights is not None:
            with np.errstate(divide="ignore"):
                shift = np.divide(linear, sample.weights, np.zeros(mean.size), where=linear != 0)
        mean = mean - shift
    return Solution(mean, lambda: Certificate(mean))


def fit_chain(sample: Sample, structure: Structure) -> Solution:
    chain = structure.chain
    assert chain is not None
    lower, upper, linear = _about_zero(chain, structure)
    mean = _algorithms.chain.fuse_chain(sample.x, sample.weights, lower, upper, linear)
    if chain.breaks is not None and sample.weights is not None:
        mean = _kept_within_paths(mean, sample, chain.breaks, linear)

    def certify() -> Certificate:
        residuals = _residuals(sample, mean, linear)
        dual = _chain_dual(residuals, mean, lower, upper)
        imbalance = residuals + np.diff(dual, prepend=0.0, append=0.0)
        return Certificate(mean + imbalance / sample.certifying_weights)

    return Solution(mean, certify)


def fit_graph(sample: Sample, structure: Structure) -> Solution:
    graph = structure.edges
    assert graph is not None
    lower, upper, linear = _about_zero(graph, structure)
    x, weights = sample.x, sample.full_weights
    lower, upper = np.full(graph.count, lower), np.full(graph.count, upper)
    mean, flow = _algorithms.graph_cuts.fuse_graph(x, weights, graph.edges, lower, upper, linear)

    def certify() -> Certificate:
        tail, head = graph.ends(mean)
        dual = np.select([head > tail, head < tail], [upper, lower], flow.clip(lower, upper))
        imbalance = _residuals(sample, mean, linear) - graph.matrix().T @ dual
        return Certificate(mean + imbalance / sample.certifying_weights)

    return Solution(mean, certify)


def _about_zero(pairs: Pairs, structure: Structure) -> tuple[OneOrEach, OneOrEach, Floats | None]:
    """Intervals that hold 0, as the kernels need, and the linear term that is left beside them."""
    linear = structure.nodes.bounds()[0] if structure.nodes else None
    if pairs.holds_zero():
        return pairs.lower, pairs.upper, linear
    shift = pairs.project(np.zeros(pairs.count))
    linear = pairs.matrix().T @ shift + (0.0 if linear is None else linear)
    return pairs.lower - shift, pairs.upper - shift, linear


def _residuals(sample: Sample, mean: Floats, linear: Floats | None) -> Floats:
    """What the pairs must balance."""
    residuals = weighted_residuals(sample.x, sample.weights, mean)
    return residuals if linear is None else residuals - linear


def _chain_dual(residuals: Floats, mean: Floats, lower: OneOrEach, upper: OneOrEach) -> Floats:
    """The dual point that balances the residuals: at an end of its interval at each jump."""
    dual = -np.cumsum(residuals[:-1])
    rises = mean[1:] > mean[:-1]
    jumps = np.flatnonzero(rises | (mean[1:] < mean[:-1]))
    ends = np.where(rises, upper, lower)[jumps]
    # Restarting the sum at each jump keeps one piece's rounding out of the next.
    drift = np.r_[0.0, dual[jumps] - ends]
    dual -= np.repeat(drift, np.diff(jumps, prepend=0, append=dual.size))
    dual[jumps] = ends
    return dual.clip(lower, upper)


def _kept_within_paths(
    mean: Floats, sample: Sample, breaks: Bools, linear: Floats | None
) -> Floats:
    """Missing nodes that begin a path take the next value in it, or else the overall mean."""
    weights, n = sample.full_weights, mean.size
    decided = (weights > 0) | (linear is not None and linear != 0)
    path = np.r_[0, breaks.cumsum()]
    first = np.full(path[-1] + 1, n)
    np.minimum.at(first, path[decided], np.flatnonzero(decided))
    values = np.append(mean, np.average(sample.x, weights=weights))
    return values[np.maximum(np.arange(n), first[path])]
