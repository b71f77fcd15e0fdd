"""Which thetas are infinite, and that neither units nor the rows' lengths change any fit."""

import itertools

import numpy as np
import oracle
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from problems import PENALTIES
from scipy.optimize import linprog

import solver as sv
from solver._solve import existence

BINARY, COUNTS = [0, 0, 0, 0, 0, 0, 1, 0, 1, 1, 0, 1], [0, 0, 0, 4, 9, 7]


def boundary_data(rng, family, n):
    """Often separable, so that many of the fits have an infinite theta."""
    ramp = np.linspace(-1, 1, n) * rng.choice([2, 8, 40]) + rng.normal()
    if isinstance(family, sv.Binomial):
        return rng.binomial(2, 1 / (1 + np.exp(-ramp))) / 2
    return 1.0 * rng.poisson(np.exp(np.minimum(ramp, 2)))


def as_arrays(blocks):
    ends = [np.broadcast_to(np.transpose(pair), (len(rows), 2)) for rows, *pair in blocks]
    return np.vstack([rows for rows, _, _ in blocks]), np.vstack(ends)


def can_escape(x, family, rows, intervals):
    """By a linear programme, which is reliable on small, well-scaled problems."""
    side = np.where(x == family.mean_range[0], -1.0, x == family.mean_range[1])
    charged = np.vstack([rows[intervals[:, 1] > 0], -rows[intervals[:, 0] < 0]])
    bounds = [(None, None) if outwards else (0, 0) for outwards in side] + [(0, 1)] * x.size
    matrix = np.block([[charged, 0 * charged], [-np.diag(side), np.eye(x.size)]])
    best = linprog(np.repeat([0, -1], x.size), matrix, np.zeros(len(matrix)), bounds=bounds)
    return best.x[x.size :] > 0.5


def assert_same(fit, expected):
    assert_allclose(fit.mean, expected.mean, atol=1e-8)
    assert_array_equal(np.isinf(fit.natural), np.isinf(expected.natural))
    assert fit.objective == pytest.approx(expected.objective, abs=1e-8)


def test_days_counted_in_seconds():
    penalty, days = sv.TrendFilter(86400**2, 2) + sv.Isotonic(), 86400 * np.arange(12)
    fit = sv.fit(BINARY, penalty, sv.Binomial(), positions=days)
    blocks = [(oracle.differences(12, 2), -1, 1), (oracle.differences(12), -np.inf, 0)]
    assert fit.objective == pytest.approx(oracle.solve(BINARY, blocks, sv.Binomial())[1])
    assert fit.objective == pytest.approx(4.5424, abs=5e-5)


@pytest.mark.parametrize("length", [1e-200, 1e-10, 1e10, 1e200])
def test_very_short_and_very_long_rows(length):
    rows = oracle.differences(6, 1)
    fit = sv.fit(COUNTS, sv.GeneralizedLasso(rows * length, 1 / length), sv.Poisson())
    assert fit.objective == pytest.approx(oracle.solve(COUNTS, [(rows, -1, 1)], sv.Poisson())[1])


@pytest.mark.parametrize("family", [sv.Binomial(), sv.Poisson()], ids=repr)
@pytest.mark.parametrize("name", PENALTIES)
def test_the_lengths_of_the_rows_change_no_fit(name, family):
    for rng in map(np.random.default_rng, range(4)):
        x, (penalty, blocks) = boundary_data(rng, family, 12), PENALTIES[name](rng, 12, 0.7)
        rows, intervals = as_arrays(blocks)
        lengths = 10 ** rng.uniform(-12, 12, (len(rows), 1))
        fit = sv.fit(x, sv.SolarPenalty(rows * lengths, intervals / lengths), family, direct=True)
        assert_same(fit, sv.fit(x, penalty, family))
        assert_array_equal(np.isinf(fit.natural), can_escape(x, family, rows, intervals))


@pytest.mark.parametrize("family", [sv.Binomial(), sv.Poisson()], ids=repr)
@pytest.mark.parametrize("plus", [sv.Isotonic(), sv.Isotonic(False), sv.Lasso(0.1)], ids=repr)
@pytest.mark.parametrize("order", [1, 2, 3])
def test_the_units_of_positions_and_weights_change_no_fit(order, plus, family):
    for rng in map(np.random.default_rng, range(4)):
        x, t = boundary_data(rng, family, 12), rng.uniform(0.5, 2, 12).cumsum()
        length, mass = 10 ** rng.uniform(-9, 9, 2)
        penalty = mass * (sv.TrendFilter(length**order, order) + plus)
        fit = sv.fit(x, penalty, family, positions=length * t, weights=np.full(12, mass))
        plain = sv.fit(x, sv.TrendFilter(1, order) + plus, family, positions=t)
        assert_allclose(fit.mean, plain.mean, atol=1e-8)
        assert fit.objective / mass == pytest.approx(plain.objective, abs=1e-8)


@pytest.mark.parametrize("order", [1, 2, 3])
def test_counting_roots_finds_every_escape_from_a_trend_filter(order):
    rows, family = oracle.differences(5, order), sv.Binomial()
    intervals = np.tile([-1, 1], (len(rows), 1))
    for x in map(np.array, itertools.product([0, 0.5, 1], repeat=5)):
        theta = sv.fit(x, sv.TrendFilter(1, order), family).natural
        assert_array_equal(np.isinf(theta), can_escape(x, family, rows, intervals))


@pytest.mark.parametrize("flips", [[50_000], [50_000, 50_001, 50_002]])
def test_long_binary_data_need_no_search(flips, monkeypatch):
    monkeypatch.setattr(existence, "_widest_move", None)
    x = 1.0 * (np.searchsorted(flips, np.arange(100_000), side="right") % 2)
    assert_array_equal(sv.fit(x, sv.TrendFilter(1, 3), sv.Binomial()).mean, x)


def test_a_move_that_the_penalty_charges_for_is_never_trusted(monkeypatch):
    penalty = sv.GeneralizedLasso(oracle.differences(6, 1), 1)
    right = sv.fit(COUNTS, penalty, sv.Poisson())
    monkeypatch.setattr(existence, "_residual", lambda point, _: point)
    assert_same(sv.fit(COUNTS, penalty, sv.Poisson()), right)


def test_a_move_that_is_a_little_off_is_polished(monkeypatch):
    exact, errors = existence._residual, iter([1e-11, 0])
    monkeypatch.setattr(
        existence,
        "_residual",
        lambda *given: exact(*given) * (1 + next(errors) * np.arange(3) ** 2),
    )
    fit = sv.fit([0, 0, 0, 5], sv.GeneralizedLasso(oracle.differences(4, 1), 1), sv.Poisson())
    assert np.isinf(fit.natural).tolist() == [True, True, True, False]


def test_a_missed_escape_still_gives_the_right_means(monkeypatch):
    monkeypatch.setattr(existence, "_residual", lambda *_: None)
    fit = sv.fit([0, 0, 1, 0, 1, 1], sv.Isotonic(), sv.Binomial(), direct=True)
    assert_allclose(fit.mean, [0, 0, 0.5, 0.5, 1, 1], atol=1e-8)


@pytest.mark.parametrize("seed", range(12))
def test_counts_that_are_all_zero_where_only_some_escape(seed):
    rng = np.random.default_rng(seed)
    rows = np.vstack([np.eye(9)[0], rng.normal(size=(6, 9)) * (rng.uniform(size=(6, 9)) < 0.3)])
    rows[np.arange(1, 7), np.arange(1, 7)] = 1
    intervals = np.array([(-np.inf, 0), *[(0, np.inf), (-0.1, 0.1), (0, 0.1)] * 2])
    fit = sv.fit(np.zeros(9), sv.SolarPenalty(rows, intervals), sv.Poisson())
    best = oracle.solve(np.zeros(9), [(rows, *intervals.T)], sv.Poisson())[1]
    assert fit.objective == pytest.approx(best, abs=1e-6)


def test_one_point_left_behind_is_its_own_fit():
    x, penalty = [0, 0, 0, 0, 1 / 3, 1, 1, 1, 1], sv.TrendFilter(1.8) + sv.TrendFilter(0.5, 3)
    fit = sv.fit(x, penalty + sv.Isotonic(), sv.Binomial())
    assert_allclose(fit.mean, x)


@pytest.mark.parametrize("length", [1e-12, 1, 1e12])
@pytest.mark.parametrize("unit", [1e-12, 1, 1e12])
def test_whether_a_fit_exists_depends_on_no_scale(length, unit):
    def fit(least):
        penalty = sv.SolarPenalty([[length, 2 * length]], np.array([least, 9]) * unit / length)
        return sv.fit([3 * unit, 2 * unit], penalty, sv.Poisson())

    assert fit(0.99).converged
    with pytest.raises(sv.RefusalError, match="no Poisson fit"):
        fit(1.01)


@pytest.mark.parametrize("length", [1e-12, 1, 1e12])
def test_whether_theta_may_be_negative_depends_on_no_scale(length):
    def kind(rows):
        return sv.verdict(sv.SolarPenalty(length * np.array(rows), (-np.inf, 0)), sv.Gamma()).kind

    assert (kind([[2, -1]]), kind([[2, -1], [-1, 2]])) == ("fails", "undefined")
