"""The order in which the textbook algorithm pools."""

import numpy as np

from solver._algorithms.chain import fuse_chain
from solver._algorithms.pava import pooling_order


def test_pooling_works_back_from_each_new_point():
    assert pooling_order(np.array([1.0, 4, 5, 0, 9, 8]), np.ones(6)).tolist() == [2, 1, 4]


def test_the_pooled_edges_are_those_inside_the_pieces():
    rng = np.random.default_rng(0)
    for n in rng.integers(1, 40, 100):
        x, weights = rng.normal(size=n), rng.choice([0.0, 0.5, 3.0], n)
        weights[rng.integers(n)] = 1.0
        inside = np.flatnonzero(np.diff(fuse_chain(x, weights, -np.inf, 0.0)) == 0)
        assert sorted(pooling_order(x, weights)) == inside.tolist()
