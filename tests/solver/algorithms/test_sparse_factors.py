import numpy as np
import oracle
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

import solver as sv
from solver._algorithms import minimum_degree, sparse_factors


def links_of(n, edges):
    values = np.random.default_rng(0).uniform(0.5, 1, len(edges))
    links = sparse.csr_array((values, tuple(np.transpose(edges))), shape=(n, n))
    return links + links.T


def random_links(n, degree):
    edges = np.random.default_rng(0).integers(n, size=(n * degree // 2, 2))
    return links_of(n, edges[edges[:, 0] != edges[:, 1]])


PATTERNS = {
    "grid": links_of(400, sv.Graph.grid(20, 20).edges),
    "star": links_of(300, [(0, leaf) for leaf in range(1, 300)]),
    "scattered, with loners": random_links(300, 1),
    "random": random_links(300, 5),
    "dense": random_links(30, 60),
}


@pytest.fixture(params=["whole", "in many parts"])
def _parts(request, monkeypatch):
    if request.param != "whole":
        monkeypatch.setattr(sparse_factors, "MULTIPLICATIONS_PER_CHECKPOINT", 50)
        monkeypatch.setattr(minimum_degree, "LOOKS_PER_CHECKPOINT", 50)


@pytest.mark.usefixtures("_parts")
@pytest.mark.parametrize("name", PATTERNS)
def test_it_solves_as_a_dense_factorisation_does(name):
    rows, rng = PATTERNS[name], np.random.default_rng(1)
    links = sparse.block_array([[None, rows.T], [rows, None]], format="csr")
    factors, n = sparse_factors.SparseFactors(links), links.shape[0]
    diagonal, right = rng.uniform(1, 9, n) * np.repeat([1, -1], n // 2), rng.normal(size=n)
    order, exact = factors.order, np.linalg.solve(links.toarray() + np.diag(diagonal), right)
    assert_allclose(factors.factor(diagonal[order])(right[order]), exact[order], atol=1e-13)


@pytest.mark.usefixtures("_parts")
@pytest.mark.parametrize("name", PATTERNS)
def test_each_step_takes_a_least_degree_and_lists_its_neighbours(name):
    links = PATTERNS[name]
    order, starts, members = minimum_degree.eliminate(*sparse_factors._pattern(links))
    left = {node: set(row) for node, row in enumerate(links.tolil().rows)}
    for node, clique in zip(order, np.split(members, starts[1:]), strict=False):
        assert len(clique) == min(map(len, left.values()))
        assert set(clique) == left.pop(node)
        for member in clique:
            left[member] = (left[member] | set(clique)) - {member, node}


@pytest.mark.parametrize("seed", range(4))
def test_bends_along_both_axes_of_a_grid_cancel_pivots_but_are_fitted(seed):
    bends, eye = oracle.differences(14, 3), np.eye(14)
    rows = np.vstack([np.kron(bends, eye), np.kron(eye, bends)])
    x = np.random.default_rng(seed).poisson(np.exp(2 * np.sin(np.arange(196) / 40)))
    fit = sv.fit(x, sv.GeneralizedLasso(rows, 1.5), sv.Poisson())
    assert fit.objective == pytest.approx(oracle.solve(x, [(rows, -1.5, 1.5)], sv.Poisson())[1])


def test_a_base_that_would_fill_in_is_refused_before_any_factoring(monkeypatch):
    monkeypatch.setattr(sparse_factors, "_factor_columns", None)
    rng, n = np.random.default_rng(0), 30_000
    entries = rng.normal(size=3 * n), (np.arange(3 * n) // 3, rng.integers(n, size=3 * n))
    penalty = sv.GeneralizedLasso(sparse.csr_array(entries, shape=(n, n)), 1)
    with pytest.raises(sv.RefusalError, match="links its values too widely"):
        sv.fit(rng.normal(size=n), penalty)
