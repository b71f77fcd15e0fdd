"""Every method for chains, against the conditions of optimality and against each other."""

import numpy as np
import pytest
from scipy.optimize import isotonic_regression

from solver._algorithms.chain import fuse_chain
from solver._algorithms.chain_scan import scan
from solver._algorithms.jit import read_only

INF = np.inf
SIGNALS = {
    "noise": lambda rng, n: rng.normal(size=n),
    "counts": lambda rng, n: rng.poisson(1.0, n).astype(float),
    "tenths": lambda rng, n: rng.integers(0, 4, n) / 10,
    "heavy tails": lambda rng, n: rng.standard_cauchy(n),
    "walk": lambda rng, n: rng.normal(size=n).cumsum(),
    "sorted": lambda rng, n: np.sort(rng.normal(size=n)),
    "trend": lambda rng, n: np.linspace(0, 3, n) + rng.normal(size=n),
    "smooth": lambda rng, n: np.sin(np.linspace(0, rng.uniform(1, 30), n)),
    "terraces": lambda rng, n: np.sin(np.linspace(0, rng.uniform(1, 30), n)).round(2),
    "nearly smooth": lambda rng, n: np.sin(np.linspace(0, 9, n)) + rng.normal(size=n) / n,
}


def assert_optimal(fit, x, weights, lower, upper, linear=0.0):
    """The running sum of the forces is a dual point, at an end of its interval at each step."""
    weights = np.ones(x.size) if weights is None else weights
    dual = np.cumsum(weights * (fit - x) + linear)
    rounding = 1e-14 * np.sum(weights * (abs(x).max() + abs(fit)) + abs(linear))
    steps = np.diff(fit)
    least = np.append(np.where(steps > 0, upper, lower), 0.0)
    most = np.append(np.where(steps < 0, lower, upper), 0.0)
    assert np.all(dual >= least - rounding)
    assert np.all(dual <= most + rounding)


def by_each_method(x, lower, upper):
    """The fits from scalar bounds, from equal weights and from per-edge bounds."""
    x = np.array(x, dtype=float)
    return [
        fuse_chain(x, None, lower, upper),
        fuse_chain(x, np.full(x.size, 2.0), 2 * lower, 2 * upper),
        fuse_chain(x, None, np.full(x.size - 1, lower), np.full(x.size - 1, upper)),
    ]


@pytest.mark.parametrize("signal", SIGNALS)
@pytest.mark.parametrize("n", [1, 2, 3, 7, 40, 3000])
def test_scalar_bounds_are_solved_optimally(signal, n):
    rng = np.random.default_rng(n)
    for lam in (1e-3, 0.1, 0.5, 1.0, 7.0, 300.0, 1e300, INF):
        for lower, upper in ((-lam, lam), (-lam, 0.0), (0.0, lam), (-lam, 0.3), (-INF, lam)):
            x = SIGNALS[signal](rng, n)
            for fit in by_each_method(x, lower, upper):
                assert_optimal(fit, x, None, lower, upper)


@pytest.mark.parametrize("signal", SIGNALS)
def test_weights_pull_and_per_edge_bounds_are_solved_optimally(signal):
    rng = np.random.default_rng(0)
    for n in rng.integers(1, 60, 150):
        x = SIGNALS[signal](rng, n)
        weights = rng.choice([0.0, 0.3, 1.0, 20.0], n)
        weights[rng.integers(n)] = 1.0
        lower, upper = rng.choice([0.0, 0.1, 1.0, 1e300, INF], (2, n - 1)) * [[-1], [1]]
        linear = rng.normal(size=n) * (weights > 0)
        assert_optimal(fuse_chain(x, weights, lower, upper), x, weights, lower, upper)
        assert_optimal(
            fuse_chain(x, weights, lower, upper, linear), x, weights, lower, upper, linear
        )


@pytest.mark.parametrize("sign", [1, -1])
def test_the_taut_string_finishes_what_the_scan_gives_up_on(sign):
    x = sign * SIGNALS["nearly smooth"](np.random.default_rng(0), 20_000)
    x += np.random.default_rng(1).normal(size=x.size) * 1e-3
    fitted, step = scan(read_only(x), -20.0, 30.0, np.empty(x.size))
    assert 0 < fitted < x.size
    assert step == sign
    assert_optimal(fuse_chain(x, None, -20.0, 30.0), x, None, -20.0, 30.0)


@pytest.mark.parametrize("signal", ["smooth", "noise"])
def test_the_scan_keeps_within_budget(signal):
    x = read_only(SIGNALS[signal](np.random.default_rng(0), 50_000))
    for lam in (0.01, 1.0, 100.0):
        assert scan(x, -lam, lam, np.empty(x.size))[0] == x.size


@pytest.mark.parametrize("signal", SIGNALS)
@pytest.mark.parametrize("increasing", [True, False])
def test_isotonic_fits_agree_with_scipy(signal, increasing):
    rng = np.random.default_rng(0)
    bounds = (-INF, 0.0) if increasing else (0.0, INF)
    for n in (1, 2, 9, 200, 5000):
        x, weights = SIGNALS[signal](rng, n), 10 ** rng.uniform(-6, 6, n)
        weights[1:][rng.random(n - 1) < 0.3] = 0
        weights = rng.permutation(weights)
        observed = weights > 0
        expected = isotonic_regression(
            x[observed], weights=weights[observed], increasing=increasing
        ).x
        previous_observed = np.maximum(observed.cumsum() - 1, 0)
        fit = fuse_chain(x, weights, *bounds)
        np.testing.assert_allclose(fit, expected[previous_observed], rtol=1e-12, atol=1e-14)


def test_exact_ties_make_one_piece():
    for fit in by_each_method([1000, 3000, 2000, 8000, 9000, 7000], -9000.0, 9000.0):
        assert fit.tolist() == [5000.0] * 6


@pytest.mark.parametrize("bounds", [(-1.0, 1.0), (-2.5, 2.5), (-3.0, 0.0), (-INF, 0.0)])
def test_whole_numbers_leave_no_steps_of_rounding(bounds):
    x = np.random.default_rng(0).integers(0, 6, 5000)
    for fit in by_each_method(x, *bounds):
        steps = abs(np.diff(fit))
        assert not np.any((steps > 0) & (steps < 1e-9))


@pytest.mark.parametrize(
    ("x", "bounds"),
    [
        ([0.1] * 500, (-0.7, 0.7)),
        ([0.1] * 500, (-INF, 0.0)),
        ([-1e9, 1e-9, 2e-9, 0.1, 0.1, 0.1, 0.3], (-INF, 0.0)),
        ([0.3, 0.1, 0.1, 0.1, -1e9], (0.0, INF)),
        ([0.3, -1e9, 2e-9, 1e-9, 0.1, 0.1, 0.1, 0.7], (0.0, 0.0)),
    ],
)
def test_data_that_cost_nothing_come_back_exactly(x, bounds):
    for fit in by_each_method(x, *bounds):
        assert fit.tolist() == x


@pytest.mark.parametrize("lower", [-INF, -0.3])
def test_unpooled_zeros_and_ones_stay_exact(lower):
    rng = np.random.default_rng(0)
    x = np.r_[np.zeros(300), rng.random(300), np.ones(300)]
    for weights in (None, rng.random(900)):
        fit = fuse_chain(x, weights, lower, 0.0)
        assert np.all(fit[:300] == 0)
        assert np.all(fit[600:] == 1)


@pytest.mark.parametrize(("shift", "scale"), [(1e9, 1.0), (0.0, 2.0**-30)])
@pytest.mark.parametrize("bounds", [(-3.0, 3.0), (-INF, 0.0)])
def test_the_fit_moves_and_scales_with_the_data(shift, scale, bounds):
    x = SIGNALS["trend"](np.random.default_rng(0), 5000) + 1e9 - 1e9
    expected = fuse_chain(x, None, *bounds) * scale + shift
    for fit in by_each_method(x * scale + shift, bounds[0] * scale, bounds[1] * scale):
        np.testing.assert_allclose(fit, expected, rtol=0, atol=4 * np.spacing(expected.max()))


def test_light_points_keep_their_digits_among_heavy_ones():
    x = np.array([0.0, 1.3, 1.1, 2.7, 5.0])
    weights = np.array([1e6, 1e-6, 3e-6, 1e-6, 1e6])
    fit = fuse_chain(x, weights, -1e5, 1e5)
    np.testing.assert_allclose(fit, [0.1, 1.15, 1.15, 2.7, 4.9], rtol=1e-15)


@pytest.mark.parametrize(
    ("bound", "expected"),
    [
        ([1, 1, 1, 1, 1], [1, 1, 1, 1, 9, 9]),
        ([1, 1, 2, 3, 1], [1, 1, 9, 9, 9, 9]),
        ([0, 1, 1, 3, 0], [1, 1, 1, 9, 9, 9]),
    ],
)
@pytest.mark.parametrize("sign", [1, -1])
def test_a_step_over_missing_points_takes_the_last_cheapest_edge(bound, expected, sign):
    x = sign * np.array([77.0, 0, -5, 33, 10, 4])
    weights, bound = np.array([0.0, 1, 0, 0, 1, 0]), np.array(bound, dtype=float)
    assert (sign * fuse_chain(x, weights, -bound, bound)).tolist() == expected


@pytest.mark.parametrize("sign", [1, -1])
def test_a_linear_term_drives_missing_points_to_infinity(sign):
    x, weights = sign * np.array([5.0, 0, 0, 0, 5, 0, 5]), np.array([1.0, 0, 0, 0, 1, 0, 1])
    fit = sign * fuse_chain(x, weights, -1.0, 1.0, np.full(7, sign * 0.75))
    assert fit.tolist() == [3.25, -INF, -INF, -INF, 3.375, 3.375, 3.375]


def test_inputs_may_be_read_only_and_share_one_compilation():
    x = np.array([3.0, 1.0, 2.0])
    assert fuse_chain(x, None, -1, 1).tolist() == fuse_chain(read_only(x), None, -1.0, 1.0).tolist()
    assert x.tolist() == [3.0, 1.0, 2.0]
    assert x.flags.writeable
    assert len(scan.signatures) == 1
