"""Seeded random problems, each as a penalty and as plain matrices for the oracle."""

import numpy as np
from oracle import differences, incidence

import solver as sv

INF = np.inf
SEPARABLE = [
    sv.Gaussian(),
    sv.Binomial(),
    sv.Poisson(),
    sv.Gamma(2),
    sv.NegativeBinomial(3),
    sv.InverseGaussian(2),
]
COUPLED = [sv.Multinomial(), sv.CorrelatedGaussian(0.3), sv.NormPower(3), sv.NormPower(1.5)]


def random_edges(rng, n):
    pairs = rng.integers(n, size=(2 * n, 2))
    return pairs[pairs[:, 0] != pairs[:, 1]]


def _trend(order):
    return lambda rng, n, lam: (sv.TrendFilter(lam, order), [(differences(n, order), -lam, lam)])


def _per_edge(rng, n, lam):
    lams = lam * rng.uniform(0.1, 2, n - 1)
    return sv.FusedLasso(lams), [(differences(n), -lams, lams)]


def _on_graph(make, lower, upper):
    def build(rng, n, lam):
        edges = random_edges(rng, n)
        return make(lam, sv.Graph(n, edges)), [(incidence(n, edges), lower * lam, upper * lam)]

    return build


def _generalized(rng, n, lam):
    rows = rng.normal(size=(n + 3, n))
    return sv.GeneralizedLasso(rows, lam / 4), [(rows, -lam / 4, lam / 4)]


def _rays(rng, n, lam):
    rows = rng.normal(size=(4, n))
    rows -= rows.mean(axis=1, keepdims=True)
    lower, upper = np.array([-INF, -lam, -INF, 0]), np.array([0, lam / 2, INF, INF])
    return sv.SolarPenalty(rows, np.column_stack([lower, upper])), [(rows, lower, upper)]


def _sum(first, second):
    def build(rng, n, lam):
        one, blocks = PENALTIES[first](rng, n, lam)
        other, more = PENALTIES[second](rng, n, lam / 3)
        return one + other, blocks + more

    return build


PENALTIES = {
    "lasso": lambda rng, n, lam: (sv.Lasso(lam), [(np.eye(n), -lam, lam)]),
    "nonnegative": lambda rng, n, lam: (sv.Nonnegative(), [(np.eye(n), -INF, 0)]),
    "soft nonnegative": lambda rng, n, lam: (sv.Nonnegative(lam), [(np.eye(n), -lam, 0)]),
    "fused": lambda rng, n, lam: (sv.FusedLasso(lam), [(differences(n), -lam, lam)]),
    "fused per edge": _per_edge,
    "isotonic": lambda rng, n, lam: (sv.Isotonic(), [(differences(n), -INF, 0)]),
    "antitonic": lambda rng, n, lam: (sv.Isotonic(False), [(differences(n), 0, INF)]),
    "nearly isotonic": lambda rng, n, lam: (sv.NearlyIsotonic(lam), [(differences(n), -lam, 0)]),
    "trend 1": _trend(1),
    "trend 2": _trend(2),
    "trend 3": _trend(3),
    "graph fused": _on_graph(sv.FusedLasso, -1, 1),
    "graph isotonic": _on_graph(lambda lam, graph: sv.Isotonic(graph=graph), -INF, 0),
    "graph nearly isotonic": _on_graph(lambda lam, g: sv.NearlyIsotonic(lam, graph=g), -1, 0),
    "generalized": _generalized,
    "rays and lines": _rays,
    "sparse fused": _sum("fused", "lasso"),
    "sparse graph fused": _sum("graph fused", "lasso"),
    "nonnegative isotonic": _sum("isotonic", "nonnegative"),
    "monotone trend": _sum("trend 1", "isotonic"),
    "sparse trend": _sum("trend 1", "lasso"),
}


def data_for(family, rng, n):
    """Inside the family's range, so that the oracle's theta is finite."""
    low, high = family.mean_range
    if high == 1:
        return rng.uniform(0.05, 0.95, n)
    return rng.gamma(2.0, 1.0, n) + 0.1 if low == 0 else 2 * rng.normal(size=n)
