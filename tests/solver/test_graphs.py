"""Grids, graphs and scattered predictors, through the public calls."""

import itertools

import numpy as np
import oracle
import pytest
from numpy.testing import assert_allclose

import solver as sv


def test_greedy_pooling_would_be_wrong_on_a_fork():
    fork = sv.Graph(3, [(0, 1), (0, 2)])
    assert sv.fit([4, 3, 0], sv.Isotonic(graph=fork)).mean.tolist() == [2, 3, 2]


def test_a_cycle_of_orders_means_equality():
    graph = sv.Graph(4, [(0, 1), (1, 2), (2, 0), (2, 3)])
    assert sv.fit([1, 2, 6, 5], sv.Isotonic(graph=graph)).mean.tolist() == [3, 3, 3, 5]


def test_components_are_fitted_apart_and_have_a_group_each():
    penalty = sv.FusedLasso(np.inf, sv.Graph(6, [(0, 2), (2, 4), (1, 3)]))
    fit = sv.fit([0, 10, 3, 20, 6, -1], penalty)
    assert fit.mean.tolist() == [3, 15, 3, 15, 3, -1]
    assert (fit.pieces, penalty.group().order) == (3, 12)


def test_an_edge_given_twice_is_charged_twice():
    twice = sv.Graph(3, [(0, 2), (2, 0)])
    assert sv.fit([0, 5, 10], sv.FusedLasso(1, twice)).mean.tolist() == [2, 5, 8]


@pytest.mark.parametrize("shape", [(5, 4), (3, 2, 4), (1, 6)])
@pytest.mark.parametrize(
    ("penalty", "lower", "upper"),
    [(sv.FusedLasso(0.3), -0.3, 0.3), (sv.Isotonic(), -np.inf, 0), (sv.NearlyIsotonic(1), -1, 0)],
    ids=["fused", "isotonic", "nearly isotonic"],
)
def test_an_array_with_several_axes_is_a_grid(shape, penalty, lower, upper):
    rng = np.random.default_rng(0)
    x, weights = rng.gamma(2, size=shape), rng.uniform(1, 3, shape)
    cells = np.array(list(np.ndindex(shape)))
    edges = [
        (i, j)
        for i, j in itertools.combinations(range(x.size), 2)
        if abs(cells[i] - cells[j]).sum() == 1
    ]
    assert sorted(map(tuple, sv.Graph.grid(*shape).edges)) == edges
    mean, _ = oracle.solve(x, [(oracle.incidence(x.size, edges), lower, upper)], weights=weights)
    assert_allclose(sv.fit(x, penalty, weights=weights).mean, mean.reshape(shape), atol=1e-6)


@pytest.mark.parametrize("penalty", [sv.FusedLasso(0.4) + sv.Lasso(0.1), sv.Isotonic()], ids=repr)
def test_cuts_and_the_general_method_agree_on_an_image(penalty):
    x = np.random.default_rng(0).poisson(np.add.outer(np.arange(40), np.arange(40)) / 30)
    cut, general = (sv.fit(x, penalty, sv.Poisson(), direct=direct) for direct in (False, True))
    assert_allclose(cut.mean, general.mean, atol=1e-7)
    assert cut.converged


@pytest.mark.parametrize("predictors", [2, 3])
@pytest.mark.parametrize("increasing", [True, False])
def test_scattered_predictors_against_every_comparable_pair(predictors, increasing):
    rng = np.random.default_rng(predictors)
    positions = rng.integers(4, size=(30, predictors))
    x = (2 * increasing - 1) * positions.sum(axis=1) + 2 * rng.normal(size=30)
    pairs = np.argwhere((positions[:, None] <= positions).all(axis=2) & ~np.eye(30, dtype=bool))
    rows = oracle.incidence(30, pairs if increasing else pairs[:, ::-1])
    fit = sv.fit(x, sv.Isotonic(increasing), positions=positions)
    assert_allclose(fit.mean, oracle.solve(x, [(rows, -np.inf, 0)])[0], atol=1e-6)
    assert_allclose(fit.predict(positions), fit.mean)
