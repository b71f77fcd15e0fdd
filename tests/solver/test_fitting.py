"""Small problems with known answers, and the forms that data arrive in."""

import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from problems import PENALTIES

import solver as sv

NAN, INF = np.nan, np.inf
FUSED, RISING = sv.FusedLasso(1), sv.Isotonic()
ONE_OF_EACH_METHOD = ["lasso", "fused", "isotonic", "graph fused", "trend 2", "monotone trend"]


def assert_fit(expected, *arguments, **options):
    for direct in (False, True):
        fit = sv.fit(*arguments, **options, direct=direct)
        assert_allclose(fit.mean, expected, rtol=1e-10, atol=1e-10)
        assert fit.converged


def test_rows_that_share_a_position_add_their_weights():
    assert_fit([4, 4, 4, 4, 8], [6, 4, 5, 1, 8], RISING, positions=[1, 1, 1, 2, 3])


def test_whole_numbers_at_single_precision_positions():
    positions = np.float32([0.1, 0.2, 0.3, 0.4, 0.5])
    assert_fit([0, 1 / 3, 1 / 3, 1 / 3, 1], [0, 1, 0, 0, 1], RISING, positions=positions)


def test_one_lambda_for_each_edge():
    assert_fit([2.35, 2.35, 8.7], [2, 2.4, 9], sv.FusedLasso([0.7, 0.3]))


def test_lambda_is_that_of_equation_1_1():
    assert_fit([2, 8], [0, 10], sv.FusedLasso(2))


def test_weighted_fused_lasso():
    assert_fit([0.25, 4, 3.5], [0, 6, 3], FUSED, weights=[4, 1, 2])


def test_sparse_fused_lasso():
    x, penalty = [0.2, -0.1, 3, 3.4, 0.1, -0.2], sv.FusedLasso(0.3) + sv.Lasso(0.4)
    assert_fit([0, 0, 2.5, 2.5, 0, 0], x, penalty)


def test_a_missing_value_gets_a_fit():
    expected = [1.2, 1.2, 1.2, 1.2, 6.7, 6.7]
    assert_fit(expected, [1, 1, None, 1, 7, 7], sv.FusedLasso(0.6))
    assert_fit(expected, [1, 1, 99, 1, 7, 7], sv.FusedLasso(0.6), weights=[1, 1, 0, 1, 1, 1])


def test_a_missing_value_takes_the_fit_before_it():
    assert_fit([1, 1, 9], [0, NAN, 10], FUSED)
    assert_fit([1, 1, 1, 5, 5], [NAN, 1, NAN, 5, NAN], RISING, sv.Gamma())


def test_counts_with_zeros():
    assert_fit([0.5, 0.5, 0.5, 6, 6.75, 6.75], [0, 0, 0, 6, 8, 7], sv.FusedLasso(1.5), sv.Poisson())


def test_the_least_lambda_that_flattens():
    x = [1000, 3000, 2000, 8000, 9000, 7000]
    assert_fit([5000] * 6, x, sv.FusedLasso(9000))
    assert sv.fit(x, sv.FusedLasso(8999)).pieces == 2


def test_weighted_isotonic_regression_leaves_its_weights_alone():
    weights = np.array([1.0, 3.0, 2.0])
    assert_fit([2, 2, 3], [5, 1, 3], RISING, weights=weights)
    assert weights.tolist() == [1, 3, 2]


def read_only(values):
    array = np.array(values, float)
    array.setflags(write=False)
    return array


FORMS = {
    "list": list,
    "tuple": tuple,
    "unsigned bytes": np.uint8,
    "float32": np.float32,
    "big-endian": lambda values: np.array(values, ">f8"),
    "strided": lambda values: np.repeat(values, 2).astype(float)[::2],
    "reversed": lambda values: np.array(values[::-1], float)[::-1],
    "read-only": read_only,
    "contiguous": lambda values: np.array(values, float),
    "column": lambda values: pd.Series(values, index=range(len(values), 0, -1)),
    "nullable column": lambda values: pd.Series(values, dtype="Int64"),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("penalty", [FUSED, RISING, sv.TrendFilter(1)], ids=repr)
def test_every_form_of_input_works_and_is_unchanged(form, penalty):
    plain = [5, 1, 4, 4, 9, 2, 7], [1, 2, 0, 3, 1, 1, 2], [3, 1, 2, 9, 9, 5, 12]
    x, weights, positions = given = [FORMS[form](values) for values in plain]
    expected = sv.fit(plain[0], penalty, weights=plain[1], positions=plain[2]).mean
    assert_array_equal(sv.fit(x, penalty, weights=weights, positions=positions).mean, expected)
    assert_array_equal(sv.fit(x, penalty).mean, sv.fit(plain[0], penalty).mean)
    assert [list(values) for values in given] == list(plain)


@pytest.mark.parametrize(
    "x", [pd.Series([0, None, 10], dtype="Int64"), np.ma.array([0, 7, 10], mask=[0, 1, 0])]
)
def test_other_libraries_marks_of_missing(x):
    assert_fit([1, 1, 9], x, FUSED)


def test_changing_the_data_afterwards_changes_nothing():
    x = np.array([0.0, 10.0])
    fit = sv.fit(x, sv.FusedLasso(2))
    x[:] = 77
    assert (fit.gap, fit.objective) == (0, -34)
    assert fit.refine(sv.Poisson()).mean.tolist() == [2, 8]


@pytest.mark.parametrize("penalty", [FUSED, RISING, sv.TrendFilter(0.1, 2)], ids=repr)
def test_the_order_of_the_rows_does_not_matter(penalty):
    rng = np.random.default_rng(0)
    x, positions = rng.normal(size=60), np.sort(rng.integers(25, size=60))
    order = rng.permutation(60)
    shuffled = sv.fit(x[order], penalty, positions=positions[order])
    assert_allclose(shuffled.mean, sv.fit(x, penalty, positions=positions).mean[order], atol=1e-12)


@pytest.mark.parametrize("order", [1, 2, 3])
def test_nearly_tied_positions_are_nearly_a_tie(order):
    x, positions = np.random.default_rng(order).normal(size=12), np.arange(12.0)
    positions[6] = 5 + 1e-13
    mean = sv.fit(x, sv.TrendFilter(30, order), positions=positions).mean
    tied = sv.fit(x, sv.TrendFilter(30, order), positions=positions.round()).mean
    assert_allclose(mean, tied, atol=1e-9)


@pytest.mark.parametrize("penalty", [FUSED, RISING, sv.TrendFilter(1, 3)], ids=repr)
@pytest.mark.parametrize("family", [sv.Gaussian(), sv.Binomial(), sv.Gamma()], ids=repr)
@pytest.mark.parametrize("x", [[0.3], [0.3] * 2, [0.3] * 9, [0.0] * 9, [1.0] * 9])
def test_constant_data_are_their_own_fit(x, family, penalty):
    for direct in (False, True):
        fit = sv.fit(x, penalty, family, direct=direct)
        assert fit.mean.tolist() == x
        assert fit.converged


def test_two_points():
    assert_fit([2, 2], [3, 1], RISING)
    assert_fit([3, 1], [3, 1], sv.TrendFilter(5))


@pytest.mark.parametrize("name", ["lasso", "fused", "graph fused", "trend 3", "sparse trend"])
def test_a_lambda_of_zero_returns_the_data(name):
    rng = np.random.default_rng(0)
    x = rng.poisson(2, 12)
    for family in (sv.Gaussian(), sv.Poisson()):
        assert_fit(x, x, PENALTIES[name](rng, 12, 0.0)[0], family)


@pytest.mark.parametrize("name", ONE_OF_EACH_METHOD)
@pytest.mark.parametrize("scale", [1e-9, 1e9])
def test_the_size_of_the_data_does_not_matter(name, scale):
    rng = np.random.default_rng(0)
    x, (penalty, _) = rng.gamma(2, size=40), PENALTIES[name](rng, 40, 0.4)
    plain, scaled = sv.fit(x, penalty), sv.fit(scale * x, scale * penalty)
    assert_allclose(scaled.mean / scale, plain.mean, atol=1e-11)
    assert scaled.converged
    assert scaled.df == plain.df


@pytest.mark.parametrize("name", ONE_OF_EACH_METHOD[1:])
def test_data_near_a_billion_keep_their_digits(name):
    rng = np.random.default_rng(0)
    x, (penalty, _) = rng.integers(-8, 8, 40) / 4, PENALTIES[name](rng, 40, 0.4)
    far = sv.fit(1e9 + x, penalty)
    assert_allclose(far.mean - 1e9, sv.fit(x, penalty).mean, atol=2 * np.spacing(1e9))


@pytest.mark.parametrize(
    ("x", "options", "message"),
    [
        ([], {}, "x must be an array with at least one value"),
        (3.0, {}, "x must be an array with at least one value"),
        ([1, INF, -INF], {}, "but x[1] is inf"),
        ([[1, 2], [3, 1e200]], {}, "but x[1, 1] is 1e+200"),
        ([NAN, NAN], {}, "x must have an observed value"),
        (["a", "b"], {}, "x must hold real numbers"),
        ([1j, 2], {}, "x must hold real numbers"),
        ([[1, 2], [3]], {}, "x must hold real numbers"),
        ([1, 2], {"weights": [0, 0]}, "x must have an observed value"),
        ([1, 2], {"weights": [1, -2]}, "weights must be zero or more, but weights[1] is -2"),
        ([1, 2], {"weights": [NAN, 1]}, "weights must be finite, but weights[0] is nan"),
        ([1, 2], {"weights": [1, 1e-300]}, "but weights[1] is 1e-300"),
        ([1, 2], {"weights": [1]}, "weights must have the shape of x, (2,), not (1,)"),
        ([1, 2], {"positions": [1, NAN]}, "positions must be finite, but positions[1] is nan"),
        ([1, 2], {"positions": [1, 2, 3]}, "positions must have one entry or row for each"),
        ([1, 2], {"positions": [[1, 2], [3, 4]]}, "have no neighbours: give a graph"),
        ([1, -2], {"family": sv.Poisson()}, "0 or more for the Poisson family, but x[1] is -2"),
        ([1, 2], {"family": sv.Binomial()}, "from 0 to 1 for the binomial family, but x[1] is 2"),
        ([1, NAN], {"family": sv.Multinomial()}, "takes no weights"),
        ([0, 0], {"family": sv.Multinomial()}, "x must have a positive total"),
        ([1, 2], {"family": "poisson"}, "family must be a family such as Poisson()"),
        ([1, 2], {"penalty": 2.0}, "penalty must be a penalty such as FusedLasso(1.0)"),
        ([1, 2], {"penalty": sv.FusedLasso([1, 2])}, "one per edge (1), but has 2"),
        ([1, 2], {"penalty": sv.Isotonic(graph=sv.Graph(3, []))}, "x must have 3 values"),
        ([[1, 2]] * 3, {"penalty": sv.TrendFilter(1)}, "must be one-dimensional"),
    ],
)
def test_bad_input_is_named_before_any_kernel_runs(x, options, message, monkeypatch):
    for module in ("direct", "pairwise"):
        monkeypatch.setattr(f"solver._solve.{module}._algorithms", None)
    with pytest.raises(ValueError, match=re.escape(message)):
        sv.fit(x, **{"penalty": FUSED, **options})
