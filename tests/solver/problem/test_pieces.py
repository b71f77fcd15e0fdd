"""Pieces, knots and degrees of freedom are right to rounding, against exact arithmetic."""

from fractions import Fraction
from itertools import compress, product

import numpy as np
import pytest
from networks import path
from problems import random_edges

import solver as sv

FORBIDDEN = 10**6  # a price that no step in these problems could pay


def exact_fit(x, weights, edges, rise, fall, lasso):
    """Peel off the highest level set, which is the largest set with the highest balanced level."""
    fit, rest, pull = {}, list(range(len(x))), [0] * len(x)

    def level(chosen):
        total = sum(weights[i] * x[i] - pull[i] for i in chosen)
        total -= sum(rise for i, j in edges if j in chosen and i not in chosen)
        total -= sum(fall for i, j in edges if i in chosen and j not in chosen)
        weight = sum(weights[i] for i in chosen)
        return total / weight, weight

    # The lasso's price is in proportion to the weights, so it only thresholds the levels.
    while rest:
        subsets = (set(compress(rest, bits)) for bits in product((0, 1), repeat=len(rest)))
        top = max(filter(None, subsets), key=level)
        value = level(top)[0]
        fit |= dict.fromkeys(top, max(value - lasso, 0) + min(value + lasso, 0))
        for i, j in edges:
            pull[i] -= rise * (j in top)
            pull[j] -= fall * (i in top)
        rest, edges = [i for i in rest if i not in top], [e for e in edges if top.isdisjoint(e)]
    return [fit[i] for i in range(len(x))]


def exact_labels(fit, edges):
    labels = list(range(len(fit)))
    for _, (i, j) in product(fit, edges):
        if fit[i] == fit[j]:
            labels[i] = labels[j] = min(labels[i], labels[j])
    return np.unique(labels, return_inverse=True)[1].tolist()


GRAPHS = {
    "line": lambda rng, n: path(n),
    "paths": lambda rng, n: path(n)[rng.random(n - 1) < 0.7],
    "any": lambda rng, n: random_edges(rng, n)[:n],
}


@pytest.mark.parametrize("graph", GRAPHS)
@pytest.mark.parametrize("kind", ["fused", "isotonic", "nearly isotonic", "sparse fused"])
@pytest.mark.parametrize("direct", [False, True])
def test_decimal_data_have_the_pieces_of_exact_arithmetic(graph, kind, direct):
    rng, tenth = np.random.default_rng(0), Fraction(1, 10)
    for n in rng.integers(2, 7, 150):
        shift = 0 if kind == "sparse fused" else int(rng.choice([0, 0, 10**4]))
        x = [shift + tenth * k for k in rng.integers(-2, 5, n).tolist()]
        weights = [tenth * k for k in rng.choice([10] if n % 2 else [1, 3, 10], n).tolist()]
        edges, lam = GRAPHS[graph](rng, n).tolist(), tenth * int(rng.integers(1, 3))
        network, prices = sv.Graph(n, edges), np.array(weights, float) / 10
        penalty, *terms = {
            "fused": (sv.FusedLasso(float(lam), network), lam, lam, 0),
            "isotonic": (sv.Isotonic(graph=network), 0, FORBIDDEN, 0),
            "nearly isotonic": (sv.NearlyIsotonic(float(lam), graph=network), 0, lam, 0),
            "sparse fused": (
                sv.FusedLasso(float(lam), network) + sv.Lasso(prices),
                lam,
                lam,
                tenth,
            ),
        }[kind]
        exact = exact_fit(x, weights, edges, *terms)
        labels = exact_labels(exact, edges)
        free = {label for label, value in zip(labels, exact, strict=True) if value or not terms[2]}

        fit = sv.fit(np.array(x, float), penalty, weights=np.array(weights, float), direct=direct)
        assert fit.mean == pytest.approx(np.array(exact, float), abs=1e-9)
        assert (fit.labels.tolist(), fit.pieces, fit.df) == (labels, max(labels) + 1, len(free))
        if graph != "any":
            assert fit.knots.tolist() == (np.flatnonzero(np.diff(labels)) + 1).tolist()


def exact_bends(x, lam):
    """The second differences of a linear trend filter, by trying every pattern of their signs."""
    rows = np.diff(np.eye(len(x), dtype=int), 2, axis=0).astype(object)
    for signs in map(np.array, product((0, 1, -1), repeat=len(rows))):
        held, dual = signs == 0, lam * signs.astype(object)
        # Gauss and Jordan's elimination, for the duals that hold their bends at 0.
        table = np.column_stack([rows[held] @ rows[held].T, rows[held] @ (x - dual @ rows)])
        for k in range(len(table)):
            pivot = table[k] / Fraction(table[k, k])
            table -= np.outer(table[:, k], pivot)
            table[k] = pivot
        dual[held] = table[:, -1]
        bends = rows @ (x - dual @ rows)
        if (abs(dual) <= lam).all() and (bends * signs >= 0).all():
            return bends
    raise AssertionError("some pattern is optimal")


def test_a_trend_through_decimal_data_has_the_knots_of_exact_arithmetic():
    rng, tenth = np.random.default_rng(0), Fraction(1, 10)
    for n in rng.integers(3, 7, 300):
        x, lam = tenth * rng.integers(0, 6, n).astype(object), tenth / int(rng.choice([1, 2, 5]))
        knots = np.flatnonzero(exact_bends(x, lam)) + 1
        fit = sv.fit(x.astype(float), sv.TrendFilter(float(lam)))
        assert (fit.knots.tolist(), fit.df) == (knots.tolist(), knots.size + 2)


@pytest.mark.parametrize("direct", [False, True])
def test_small_ties(direct):
    assert sv.fit([0.3, 0.4, 0.2], sv.Isotonic(), direct=direct).pieces == 1
    assert sv.fit([0, 0.3, 0.4], sv.FusedLasso(0.1), direct=direct).knots.tolist() == [1]
    tied = sv.fit([0, 0.1, 0.2, -0.3], sv.Isotonic(), positions=[0, 1, 1, 1], direct=direct)
    assert tied.pieces == 1


def test_theta_is_zero_to_rounding_in_any_family():
    assert sv.fit([0.8, 0.2, 0.9], sv.Lasso(0.3), sv.Binomial()).df == 1
    assert sv.fit([2.2, 0.1, 2.3], sv.Lasso(1.2), sv.Poisson()).df == 1
    assert sv.fit([1, np.nan, 2], sv.Lasso(1), sv.Gamma()).df == 2


@pytest.mark.parametrize("half", [1, 1000, 500_000])
@pytest.mark.parametrize("step", [0, 1e-11])
def test_a_tiny_step_is_told_from_a_tie_beside_a_piece_of_any_length(half, step):
    pooled = np.repeat([1.3, 0.9], half)
    for x, knot in ((np.r_[1.1 - step, pooled], 1), (np.r_[pooled, 1.1 + step], 2 * half)):
        assert sv.fit(x, sv.Isotonic()).knots.tolist() == [knot] * (step > 0)


def test_a_step_is_judged_by_its_own_pieces():
    assert sv.fit([1e-20, 2e-20, 1, 1 + 1e-11, 1e9], sv.Isotonic()).pieces == 5
    assert sv.fit([-1e9, 1, 1 + 1e-11, 1e9], sv.FusedLasso(1e8)).pieces == 4


FLATTENED = {
    "fused": (lambda rng, n: sv.FusedLasso(1), 1),
    "one lam an edge": (lambda rng, n: sv.FusedLasso(rng.integers(1, 9, n - 1) / 10), 1),
    "graph": (lambda rng, n: sv.FusedLasso(1, sv.Graph(n, [*path(n), *random_edges(rng, n)])), 1),
    "sparse fused": (lambda rng, n: sv.FusedLasso(1) + sv.Lasso(0.3), 0),
    "linear trend": (lambda rng, n: sv.TrendFilter(1), 2),
    "cubic trend": (lambda rng, n: sv.TrendFilter(1, 3), 4),
}


@pytest.mark.parametrize("name", FLATTENED)
def test_lambda_max_leaves_one_piece_and_a_little_less_does_not(name):
    rng, (make, df) = np.random.default_rng(0), FLATTENED[name]
    for n in [*rng.integers(6, 40, 60), *rng.integers(100, 3000, 4)]:
        x, penalty = rng.normal(rng.choice([0, 100]), size=n).round(2), make(rng, n)
        x[-1] += rng.choice([0, 300])
        weights = rng.integers(1, 30, n) / 10 if n % 2 else None
        lam = sv.lambda_max(x, penalty, weights=weights)
        flat = sv.fit(x, lam * penalty, weights=weights)
        assert (flat.pieces, flat.df) == (1, df)
        assert sv.fit(x, 0.9999 * lam * penalty, weights=weights).df > df


def test_a_short_trend_has_no_knot_at_lambda_max():
    x, unit = [1, 1, 2, 5], sv.TrendFilter(1)
    assert sv.fit(x, sv.lambda_max(x, unit) * unit).pieces == 1


def test_the_exact_path_has_the_knots_of_whole_numbers():
    rng = np.random.default_rng(0)
    for n in rng.integers(2, 30, 300):
        x = rng.integers(0, 9, n)
        whole, tenths = sv.FusedPath(x), sv.FusedPath(x / 10)
        assert tenths.knots == pytest.approx(whole.knots / 10)
        assert tenths.fusions == pytest.approx(whole.fusions / 10)


@pytest.mark.parametrize("direct", [False, True])
@pytest.mark.parametrize("edges", [[(0, 1), (2, 3)], [(0, 2), (1, 3)]], ids=["chain", "graph"])
def test_components_at_one_level_are_separate_pieces(edges, direct):
    fit = sv.fit([1, 1, 1, 1], sv.FusedLasso(1, sv.Graph(4, edges)), direct=direct)
    assert (fit.pieces, fit.df) == (2, 2)


def test_an_edge_that_costs_nothing_still_joins_equal_values():
    assert sv.fit([1, 1, 1], sv.FusedLasso([0, 0.1])).pieces == 1
    assert sv.fit([1, 1, 2], sv.FusedLasso(0)).pieces == 2


@pytest.mark.parametrize("make", [lambda g: sv.FusedLasso(0.5, g), lambda g: sv.Isotonic(graph=g)])
def test_a_missing_node_borrows_nothing_from_another_component(make):
    x, edges = np.array([0, 2, np.nan, np.nan, 7, np.nan, np.nan]), [(0, 1), (3, 4), (5, 6)]
    fit = sv.fit(x, make(sv.Graph(7, edges)))
    assert fit.mean[2:].tolist() == [3, 7, 7, 3, 3]
    assert (fit.labels.tolist(), fit.df, fit.converged) == ([0, 1, 2, 3, 3, 4, 4], 3, True)
