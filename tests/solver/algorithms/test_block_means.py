"""The max-min estimator, against its definition."""

from itertools import product

import numpy as np
import pytest

from solver._algorithms.block_means import max_min
from solver._algorithms.chain import fuse_chain


def box_mean(x, weights, top, left, bottom, right):
    box = np.s_[top : bottom + 1, left : right + 1]
    return np.average(x[box], weights=weights[box])


def test_the_smallest_table_where_it_is_not_least_squares():
    fit, _ = max_min(np.array([[0.0, 12], [24, 0]]), np.ones((2, 2)))
    assert fit.tolist() == [[0, 6], [12, 12]]


@pytest.mark.parametrize("empty", [0.0, 0.4, 0.9])
def test_any_table_gets_ordered_estimates_that_meet_the_definition(empty):
    rng = np.random.default_rng(0)
    for rows, columns in rng.integers(1, 6, (40, 2)):
        x = rng.normal(size=(rows, columns))
        weights = rng.uniform(0.1, 3, x.shape) * (rng.random(x.shape) >= empty)
        weights.flat[rng.integers(x.size)] = 1.0
        fit, boxes = max_min(x, weights)
        assert np.all(np.diff(fit, axis=0) >= 0)
        assert np.all(np.diff(fit, axis=1) >= 0)
        for cell in np.ndindex(x.shape):
            assert fit[cell] == pytest.approx(box_mean(x, weights, *boxes[cell]), abs=1e-14)
        for i, j in np.argwhere(weights > 0):
            ends = list(product(range(i, rows), range(j, columns)))
            starts = product(range(i + 1), range(j + 1))
            expected = max(min(box_mean(x, weights, *u, *v) for v in ends) for u in starts)
            assert fit[i, j] == pytest.approx(expected, abs=1e-14)
            top, left, bottom, right = boxes[i, j]
            assert top <= i <= bottom
            assert left <= j <= right


@pytest.mark.parametrize("shape", [(1, 30), (30, 1)])
def test_one_row_or_column_is_isotonic_regression(shape):
    rng = np.random.default_rng(0)
    x, weights = np.linspace(0, 5, 30) + rng.normal(size=30), rng.choice([0.0, 1.0, 2.0], 30)
    weights[[0, -1]] = 0
    fit, _ = max_min(x.reshape(shape), weights.reshape(shape))
    np.testing.assert_allclose(fit.ravel(), fuse_chain(x, weights, -np.inf, 0.0), atol=1e-14)
