"""The general method, where it is hard: long pieces, data on the boundary, dependent bases."""

import numpy as np
import oracle
import pytest
from numpy.testing import assert_allclose
from planted import planted_trend
from problems import PENALTIES

import solver as sv
from explorer.catalogue.data_sets import columns
from solver._algorithms import path_following

ORDERS = [1, 2, 3]


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize(("n", "knots"), [(1000, 50), (10_000, 1), (100_000, 0), (100_000, 50)])
def test_trend_filters_find_a_planted_spline(order, n, knots):
    x, lam, exact = planted_trend(np.random.default_rng(order), n, order, knots)
    fit = sv.fit(x, sv.TrendFilter(lam, order))
    assert_allclose(fit.mean, exact, atol=1e-9)
    assert (fit.pieces, fit.df) == (knots + 1, knots + order + 1)
    assert fit.gap < 1e-12 * n


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("knots", [0, 5])
def test_a_planted_spline_at_very_uneven_positions(order, knots):
    rng = np.random.default_rng(order)
    positions = rng.choice([1, 1000, 5000], 2000).cumsum()
    x, lam, exact = planted_trend(rng, 2000, order, knots, positions)
    fit = sv.fit(x, sv.TrendFilter(lam, order), positions=positions)
    assert_allclose(fit.mean, exact, atol=1e-7)


@pytest.mark.parametrize("order", ORDERS)
def test_uneven_positions_and_weights_against_cvxpy(order):
    rng = np.random.default_rng(order)
    positions, weights = rng.uniform(0.2, 2, 60).cumsum(), 10 ** rng.uniform(-1, 1, 60)
    x = np.sin(positions / 6) + rng.normal(size=60)
    fit = sv.fit(x, sv.TrendFilter(3, order), weights=weights, positions=positions)
    rows = oracle.differences(60, order, positions)
    assert_allclose(fit.mean, oracle.solve(x, [(rows, -3, 3)], weights=weights)[0], atol=1e-6)


@pytest.mark.parametrize(("closest", "least"), [(1e-6, 1e-30), (1e-13, 1e-17)])
@pytest.mark.parametrize("order", ORDERS)
def test_every_lambda_up_to_the_one_that_leaves_a_polynomial(order, closest, least):
    rng, n = np.random.default_rng(order), 5000
    t, weights = np.sort(rng.uniform(size=n)), 10 ** rng.uniform(-2, 2, n)
    t[1::8] = t[::8] + closest
    x, options = np.sin(9 * t) + rng.normal(size=n), {"weights": weights, "positions": t}
    top = sv.lambda_max(x, sv.TrendFilter(1, order), **options)
    lams = top * np.array([least, 1e-16, 1e-12, 1e-8, 1e-4, 0.999, 1.001])
    fits = sv.fit_path(x, sv.TrendFilter(1, order), lams=lams, **options).fits
    assert all(fit.converged for fit in fits)
    assert (np.diff([fit.objective for fit in fits]) > 0).all()
    assert fits[-2].pieces > fits[-1].pieces == 1
    polynomial = np.polynomial.Polynomial.fit(t, x, order, w=weights**0.5)
    assert_allclose(fits[-1].mean, polynomial(t), atol=1e-9)


def test_a_curve_forced_between_two_nearly_tied_points_is_refused():
    rng = np.random.default_rng(0)
    t = np.sort(rng.uniform(size=5000))
    t[1::8] = t[::8] + 1e-13
    with pytest.raises(sv.ConvergenceError, match="too ill-conditioned"):
        sv.fit(rng.normal(size=t.size), sv.TrendFilter(1e-28, 2), positions=t)


def test_a_lambda_too_small_to_matter_leaves_every_knot():
    x = np.random.default_rng(0).normal(size=20)
    fit = sv.fit(x, sv.TrendFilter(1, 3), positions=1e13 * np.arange(20))
    assert_allclose(fit.mean, x, atol=1e-12)
    assert fit.df == 20


def real_examples():
    rings, girls, rng = columns("o-rings"), columns("menarche"), np.random.default_rng(0)
    return {
        "disasters": (columns("coal")["disasters"], sv.Poisson(), None),
        "overdispersed": (columns("coal")["disasters"], sv.NegativeBinomial(3), None),
        "waits with a zero": (columns("coal-waits")["days"] / 100, sv.Gamma(), None),
        "o-rings": (rings["damaged"] / rings["rings"], sv.Binomial(), rings["rings"]),
        "menarche": (girls["reached"] / girls["girls"], sv.Binomial(), girls["girls"]),
        "binary": (1.0 * (rng.uniform(size=300) < np.linspace(0, 1, 300)), sv.Binomial(), None),
    }


EXAMPLES = real_examples()


@pytest.mark.parametrize("example", EXAMPLES)
@pytest.mark.parametrize("name", ["fused", "isotonic", "antitonic", "sparse fused", "graph fused"])
@pytest.mark.parametrize("lam", [0.1, 3.0])
def test_direct_solves_confirm_refinement_on_boundary_data(example, name, lam):
    x, family, weights = EXAMPLES[example]
    penalty, _ = PENALTIES[name](np.random.default_rng(0), x.size, lam)
    refined, direct = (sv.fit(x, penalty, family, weights=weights, direct=d) for d in (False, True))
    assert_allclose(direct.mean, refined.mean, atol=1e-7 * x.max())
    assert (np.isinf(direct.natural) == np.isinf(refined.natural)).all()
    assert refined.converged


@pytest.mark.parametrize("example", [name for name in EXAMPLES if name != "overdispersed"])
@pytest.mark.parametrize("name", ["trend 1", "trend 2", "monotone trend", "sparse trend"])
def test_trend_filters_on_boundary_data_against_cvxpy(example, name):
    x, family, weights = EXAMPLES[example]
    penalty, blocks = PENALTIES[name](None, x.size, 4.0)
    fit = sv.fit(x, penalty, family, weights=weights)
    mean, objective = oracle.solve(x, blocks, family, weights)
    assert fit.objective == pytest.approx(objective, rel=1e-7)
    assert_allclose(fit.mean, mean, atol=2e-4 * x.max())


def test_a_fit_may_have_means_but_no_finite_theta():
    fit = sv.fit([0, 0, 0, 5], sv.TrendFilter(1), sv.Poisson())
    assert_allclose(fit.mean, [0, 0, 0, 5])
    assert_allclose(fit.natural, [-np.inf] * 3 + [np.log(5)])
    assert fit.objective == pytest.approx(5 - 5 * np.log(5))


@pytest.mark.parametrize("direct", [False, True])
def test_no_mean_in_range_is_feasible(direct):
    with pytest.raises(ValueError, match="no Poisson fit"):
        sv.fit([0.2], sv.SolarPenalty([[1]], (1, 2)), sv.Poisson(), direct=direct)


def test_a_missing_point_extrapolated_past_zero_has_an_infinite_mean():
    fit = sv.fit([1 / 5, 1 / 3, 1, np.nan], sv.TrendFilter(1), sv.Gamma())
    assert_allclose(fit.natural, [-5, -3, -1, 1])
    assert fit.mean[-1] == np.inf
    assert fit.converged


@pytest.mark.parametrize(("order", "n"), [(1, 10_000), (2, 1000), (3, 100)])
def test_a_sum_finds_a_planted_spline(order, n):
    x, lam, exact = planted_trend(np.random.default_rng(0), n, order, 1)
    fit = sv.fit(x + 1, sv.TrendFilter(lam, order) + sv.Nonnegative())
    assert_allclose(fit.mean, exact + 1, atol=1e-8)


def test_a_solve_that_is_cut_short_gives_no_answer(monkeypatch):
    monkeypatch.setattr(path_following, "MAX_ITERATIONS", 3)
    with pytest.raises(sv.ConvergenceError, match="Gaussian fit of these 50 values"):
        sv.fit(np.random.default_rng(0).normal(size=50), sv.TrendFilter(1))


@pytest.mark.parametrize(
    ("n", "penalty", "message"),
    [
        (1_000_001, sv.TrendFilter(1), "order 1 takes up to 1,000,000 points"),
        (100_001, sv.TrendFilter(1, 3), "order 3 takes up to 100,000 points"),
        (1002, sv.TrendFilter(1, 3) + sv.Lasso(1), "1,000 evenly spaced points"),
        (200_002, sv.TrendFilter(1) + sv.Isotonic(), "200,000 evenly spaced points"),
        (250_002, sv.TrendFilter(1) + sv.Lasso(1), "250,000 evenly spaced points"),
        (1001, sv.GeneralizedLasso(np.ones((1000, 1001)), 1), "1,000,000 nonzero entries"),
    ],
)
def test_sizes_past_the_limits_are_refused(n, penalty, message):
    with pytest.raises(ValueError, match=message):
        sv.fit(np.sin(np.arange(n)), penalty)


@pytest.mark.parametrize("family", [sv.Gaussian(), sv.Poisson()], ids=repr)
@pytest.mark.parametrize(
    ("penalty", "filled"),
    [(sv.FusedLasso(1, sv.Graph(4, [])), 4), (sv.Lasso(0), 4), (sv.FusedLasso(0), 1)],
    ids=["no edges", "no lasso", "a free line"],
)
def test_with_nothing_to_pay_a_missing_value_is_filled_as_by_refinement(penalty, filled, family):
    for direct in (False, True):
        fit = sv.fit([1, np.nan, 2, 9], penalty, family, direct=direct)
        assert fit.mean.tolist() == [1, filled, 2, 9]
