import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from oracle import differences
from problems import PENALTIES
from scipy import sparse

import solver as sv


@pytest.mark.parametrize("name", PENALTIES)
def test_the_base_is_the_same_penalty_in_unit_vectors(name):
    rng = np.random.default_rng(0)
    x, (penalty, _) = rng.normal(size=9), PENALTIES[name](rng, 9, 0.4)
    vectors, intervals = penalty.base(9)
    assert_allclose(np.linalg.norm(vectors.toarray(), axis=1), 1)
    rebuilt = sv.SolarPenalty(vectors, intervals)
    assert_allclose(sv.fit(x, rebuilt).mean, sv.fit(x, penalty).mean, atol=1e-10)
    assert sv.verdict(rebuilt, sv.Poisson()).kind == sv.verdict(penalty, sv.Poisson(), 9).kind


@pytest.mark.parametrize("order", [0, 1, 2, 3])
def test_divided_differences_are_plain_ones_at_unit_spacing(order):
    theta, penalty = np.random.default_rng(0).normal(size=9), sv.TrendFilter(2, order)
    plain = 2 * abs(np.diff(theta, order + 1)).sum()
    assert penalty.support(theta) == pytest.approx(plain)
    assert penalty.support(theta, positions=3 * np.arange(9)) == pytest.approx(plain / 3**order)


def test_a_constraint_is_infinite_only_where_it_is_broken():
    assert sv.Isotonic().support([1, 1, 2]) == 0
    assert sv.Isotonic().support([1, 0, 2]) == np.inf
    assert sv.fit([2, 0], 0 * sv.Isotonic()).mean.tolist() == [1, 1]


@pytest.mark.parametrize("form", [np.array, np.ndarray.tolist, sparse.coo_array, sparse.csc_matrix])
def test_a_generalized_lasso_takes_any_matrix(form):
    x, rows = np.random.default_rng(0).normal(size=8), np.vstack([differences(8, 1), np.zeros(8)])
    fit = sv.fit(x, sv.GeneralizedLasso(form(rows), 0.3))
    assert_allclose(fit.mean, sv.fit(x, sv.TrendFilter(0.3)).mean, atol=1e-12)


def test_intervals_that_leave_out_zero():
    for rows in ([[-1, 1, 0]], [[-1, 0, 1]], [[1, 0, 0]], [[1, 2, 3]]):
        fit = sv.fit([0, 0, 0], sv.SolarPenalty(rows, (1, 2)))
        assert_allclose(fit.mean, -np.array(rows[0]), atol=1e-12)
        assert fit.converged


def test_a_penalty_from_a_named_group():
    assert sv.SolarPenalty.from_group("H3").group().order == 120


def test_the_group_of_a_long_chain_is_named_without_listing_it():
    assert sv.FusedLasso(1).group(100_000).name == "A99999"


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: sv.Lasso(-1), "lam must be zero or more, but lam is -1"),
        (lambda: sv.FusedLasso([1, np.nan]), "but lam[1] is nan"),
        (lambda: sv.FusedLasso([[1]]), "lam must be a number or a vector"),
        (lambda: sv.FusedLasso(1, [(0, 1)]), "graph must be a Graph"),
        (lambda: sv.Isotonic("up"), "increasing must be True or False"),
        (lambda: sv.TrendFilter(1, 4), "order must be at most 3"),
        (lambda: sv.TrendFilter(1, 1.5), "order must be a whole number"),
        (lambda: sv.SolarPenalty([[1, 0], [0, 0]], (0, 1)), "but vectors[1] is 0"),
        (lambda: sv.SolarPenalty([[1, 0]], (1, 0)), "run from a lower to an upper end"),
        (lambda: sv.SolarPenalty([1, 0], (0, 1)), "one vector per row"),
        (lambda: sv.GeneralizedLasso([[1, np.inf]], 1), "but matrix[0, 1] is inf"),
        (lambda: sv.Graph(2, [(0, 2)]), "name nodes from 0 to 1, but edges[0, 1] is 2"),
        (lambda: sv.Graph(2, [(1, 1)]), "join two different nodes"),
        (lambda: sv.Lasso(1).base(), "n is needed"),
    ],
)
def test_bad_penalties(make, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        make()
