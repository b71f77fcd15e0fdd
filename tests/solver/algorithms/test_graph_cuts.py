"""Minimum cuts, against their own dual certificate and against the methods for chains."""

import numpy as np
import pytest
from networks import AWKWARD, path, star

import solver as sv
from solver._algorithms import graph_cuts, max_flow, network
from solver._algorithms.chain import fuse_chain
from solver._algorithms.graph_cuts import fuse_graph
from solver._problem.layout import Layout

INF = np.inf


def grid(side):
    index = np.arange(side * side).reshape(side, side)
    tails = np.r_[index[:, :-1].ravel(), index[:-1].ravel()]
    return np.column_stack([tails, np.r_[index[:, 1:].ravel(), index[1:].ravel()]])


def certified_fit(x, edges, lower, upper, weights=1.0, linear=None):
    """The fit, once its dual has shown it to be optimal."""
    x, edges = np.array(x, dtype=float), np.array(edges, dtype=np.int64).reshape(-1, 2)
    weights = np.full(x.size, weights, dtype=float)
    lower, upper = np.full(len(edges), lower), np.full(len(edges), upper)
    fit, dual = fuse_graph(x, weights, edges, lower, upper, linear)

    tails, heads = edges.T
    rises, falls = fit[heads] > fit[tails], fit[heads] < fit[tails]
    assert np.all((lower <= dual) & (dual <= upper))
    assert np.array_equal(dual[rises], upper[rises])
    assert np.array_equal(dual[falls], lower[falls])
    linear = 0.0 if linear is None else linear
    carried = np.bincount(heads, dual, x.size) - np.bincount(tails, dual, x.size)
    rounding = 1e-14 * np.sum(weights * (abs(x) + abs(fit)) + abs(linear))
    np.testing.assert_allclose(weights * (x - fit) - linear, carried, rtol=0, atol=rounding)
    return fit


@pytest.mark.parametrize("seed", range(4))
def test_any_graph_is_solved_optimally(seed):
    rng = np.random.default_rng(seed)
    for n in rng.integers(1, 30, 200):
        m = rng.integers(3 * n)
        x = rng.normal(size=n) if seed % 2 else rng.integers(0, 4, n)
        weights = rng.choice([0.0, 0.3, 1.0, 20.0], n)
        weights[rng.integers(n)] = 1.0
        lower, upper = rng.choice([0.0, 0.1, 0.2, 1.0, 1e300, INF], (2, m)) * [[-1], [1]]
        linear = rng.normal(size=n) * (weights > 0) if seed > 1 else None
        certified_fit(x, rng.integers(0, n, (m, 2)), lower, upper, weights, linear)


@pytest.mark.parametrize("bounds", [(-0.1, 0.1), (-0.7, 0.7), (-5.0, 5.0), (-INF, 0.0)])
def test_images_of_whole_numbers_leave_no_steps_of_rounding(bounds):
    edges = grid(40)
    x = np.random.default_rng(0).poisson(np.linspace(0.5, 5, 1600))
    steps = abs(np.diff(certified_fit(x, edges, *bounds)[edges]))
    assert not np.any((steps > 0) & (steps < 1e-9))


@pytest.mark.parametrize("lam", [0.5, 30.0, 1000.0])
@pytest.mark.parametrize(("shift", "scale"), [(0.0, 1.0), (1e9, 1.0), (0.0, 1e-9)])
def test_a_long_path_agrees_with_the_chain(lam, shift, scale):
    n = 4000
    x = shift + scale * (np.sin(np.arange(n) / 500) + np.random.default_rng(0).normal(size=n))
    fit = certified_fit(x, path(n), -lam * scale, lam * scale)
    expected = fuse_chain(x, None, -lam * scale, lam * scale)
    np.testing.assert_allclose(fit, expected, rtol=2e-15, atol=1e-13 * scale)


def test_infinite_values_agree_with_the_chain():
    rng = np.random.default_rng(0)
    for n in rng.integers(2, 12, 500):
        x, linear = rng.normal(size=(2, n))
        weights = rng.choice([0.0, 0.0, 1.0], n)
        weights[rng.integers(n)] = 1.0
        lower, upper = rng.choice([0.0, 0.5, 1.0, INF], (2, n - 1)) * [[-1], [1]]
        lower, upper = lower * rng.random(n - 1), upper * rng.random(n - 1)
        fit, _ = fuse_graph(x, weights, path(n), lower, upper, linear)
        np.testing.assert_allclose(fit, fuse_chain(x, weights, lower, upper, linear), atol=1e-13)


def test_weights_may_span_twelve_orders():
    rng = np.random.default_rng(0)
    for lam in (1e-6, 1e-2, 1e4, 1e300):
        x, weights = rng.normal(size=300), 10 ** rng.uniform(-6, 6, 300)
        for lower, upper in ((-lam, lam), (-lam, 0.0)):
            fit = certified_fit(x, path(300), lower, upper, weights)
            np.testing.assert_allclose(fit, fuse_chain(x, weights, lower, upper), atol=1e-13)


def test_greedy_pooling_would_be_wrong():
    assert certified_fit([4, 3, 0], [(0, 1), (0, 2)], -INF, 0.0).tolist() == [2, 3, 2]


def test_a_cycle_of_constraints_is_an_equality():
    assert certified_fit([1, 2, 6], [(0, 1), (1, 2), (2, 0)], -INF, 0.0).tolist() == [3, 3, 3]


def test_data_that_cost_nothing_come_back_exactly():
    x = np.sort(np.random.default_rng(0).integers(0, 9, 100) / 10)
    assert np.array_equal(certified_fit(x, grid(10), -INF, 0.0), x)
    assert np.array_equal(certified_fit(x, grid(10), 0.0, 0.0, weights=0.3), x)
    assert np.all(certified_fit(np.full(100, 0.1), grid(10), -0.7, 0.7) == 0.1)


def test_unpooled_zeros_and_ones_stay_exact():
    rng = np.random.default_rng(0)
    x = np.r_[np.zeros(100), rng.random(200), np.ones(100)]
    fit = certified_fit(x, grid(20), -INF, 0.0, rng.random(400))
    assert np.all(fit[:100] == 0)
    assert np.all(fit[300:] == 1)


@pytest.mark.parametrize("bounds", [(-0.3, 0.3), (-INF, 0.0)])
def test_missing_nodes_add_no_pieces(bounds):
    rng = np.random.default_rng(0)
    weights = (rng.random(400) < 0.4) * 1.0
    weights[0] = 1.0
    fit = certified_fit(np.linspace(0, 9, 400) + rng.normal(size=400), grid(20), *bounds, weights)
    assert set(fit) == set(fit[weights > 0])


def test_a_component_with_no_weight_gets_the_overall_mean():
    fit = certified_fit([0, 8, 50, 60], [(2, 3)], -1.0, 1.0, weights=[3, 1, 0, 0])
    assert fit.tolist() == [0, 8, 2, 2]


@pytest.mark.parametrize("name", AWKWARD)
def test_hubs_and_thin_graphs_are_solved_optimally_in_few_passes(name, monkeypatch):
    n = 60_000
    x, penalty = AWKWARD[name](np.random.default_rng(0), n)
    (term,) = penalty.terms(Layout(n))
    # With a slice of one pass over the nodes and arcs, the reports count the passes.
    monkeypatch.setattr(graph_cuts, "SLICE", n + 2 * term.count)
    passes = []
    with sv.watching(passes.append):
        certified_fit(x, term.edges, term.lower, term.upper)
    assert len(passes) < 12 * np.log2(n)


def test_a_hub_does_not_look_through_its_arcs_once_for_each_leaf(monkeypatch):
    n, looks, room = 2000, [], max_flow.room
    monkeypatch.setattr(max_flow, "room", lambda *arc: looks.append(1) or room(*arc))
    hub, _ = network.build_network(n, star(n), np.full(n - 1, -0.5), np.full(n - 1, 0.5))
    # Without a compiler the looks can be counted, but unsigned numbers may not go negative.
    hub = hub._make(array.astype(int) if array.dtype == np.uint32 else array for array in hub)
    hub.excess[:] = np.random.default_rng(0).normal(size=n)
    for rounds in range(max_flow.PLAIN_ROUNDS):
        max_flow.drain(hub, np.arange(n), hub.head.size, rounds)
    assert n < len(looks) < 4 * hub.head.size * max_flow.PLAIN_ROUNDS
