"""Exact least squares for a base of differences e_j - e_i, on a chain or on any graph."""

import numpy as np

from solver import _algorithms
from solver._base.arrays import Bools, Floats
from solver._problem.intervals import Chain, Pairs, holds_zero
from solver._problem.sample import Sample
from solver._problem.solution import Certificate, Solution


def fit_pairs(sample: Sample, term: Pairs | None, pull: Floats | None = None) -> Solution:
    """Minimise sum(w * (theta - x)^2 / 2 + pull * theta) plus the term's penalty."""
    x, weights = sample.x, sample.weights
    if term is None:
        mean = x if pull is None else _pulled(x, sample.full_weights, pull)
        return Solution(mean, lambda: Certificate(mean))

    lower, upper = term.lower, term.upper
    if not holds_zero(lower, upper):
        # Kernels want intervals that hold 0. Moving Z there leaves a linear term behind.
        shift = np.clip(0.0, *term.bounds())
        lower, upper = lower - shift, upper - shift
        pull = term.matrix().T @ shift + (0.0 if pull is None else pull)

    def certificate(dual_force: Floats) -> Certificate:
        imbalance = _force(sample, mean, pull) - dual_force
        return Certificate(mean + imbalance / sample.certifying_weights)

    if isinstance(term, Chain):
        mean = _algorithms.fuse_chain(x, weights, lower, upper, pull)
        if term.breaks is not None and weights is not None:
            mean = _kept_within_paths(mean, sample, term.breaks, pull)

        def certify_chain() -> Certificate:
            dual = chain_dual(_force(sample, mean, pull), mean, lower, upper)
            return certificate(-np.diff(dual, prepend=0.0, append=0.0))

        return Solution(mean, certify_chain)

    edges = term.pairs()
    lowers, uppers = np.full(len(edges), lower), np.full(len(edges), upper)
    mean, flow = _algorithms.fuse_graph(x, sample.full_weights, edges, lowers, uppers, pull)

    def certify_graph() -> Certificate:
        tail, head = mean[edges.T]
        dual = np.select([head > tail, head < tail], [uppers, lowers], flow.clip(lowers, uppers))
        return certificate(term.matrix().T @ dual)

    return Solution(mean, certify_graph)


def chain_dual(force: Floats, mean: Floats, lower: float | Floats, upper: float | Floats) -> Floats:
    """The dual point that balances `force`: at an end of its interval wherever the fit jumps."""
    dual = -np.cumsum(force[:-1])
    rises = mean[1:] > mean[:-1]
    jumps = np.flatnonzero(rises | (mean[1:] < mean[:-1]))
    ends = np.where(rises, upper, lower)[jumps]
    # Restarting the sum at each jump keeps one piece's rounding out of the next.
    drift = np.r_[0.0, dual[jumps] - ends]
    dual -= np.repeat(drift, np.diff(jumps, prepend=0, append=dual.size))
    dual[jumps] = ends
    return dual.clip(lower, upper)


def _kept_within_paths(mean: Floats, sample: Sample, breaks: Bools, pull: Floats | None) -> Floats:
    """Missing nodes that begin a path take the next value in it, or else the overall mean."""
    weights, n = sample.full_weights, mean.size
    decided = (weights > 0) | (pull is not None and pull != 0)
    path = np.r_[0, breaks.cumsum()]
    first = np.full(path[-1] + 1, n)
    np.minimum.at(first, path[decided], np.flatnonzero(decided))
    return np.append(mean, np.average(sample.x, weights=weights))[
        np.maximum(np.arange(n), first[path])
    ]


def _force(sample: Sample, mean: Floats, pull: Floats | None) -> Floats:
    force = sample.x - mean
    if sample.weights is not None:
        force = sample.weights * np.where(sample.weights > 0, force, 0.0)
    return force if pull is None else force - pull


def _pulled(x: Floats, weights: Floats, pull: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return x - np.divide(pull, weights, out=np.zeros_like(x), where=pull != 0)
