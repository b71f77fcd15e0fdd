import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose

import solver as sv


def test_least_squares_need_not_lie_between_the_block_estimates():
    x = [[0, 12], [24, 0]]
    found = sv.block_estimates(x)
    fits = [found.max_min, found.min_max, found.mid_point, sv.fit(x, sv.Isotonic()).mean]
    assert [fit.tolist() for fit in fits] == [[[0, c], [12, 12]] for c in (6, 9, 7.5, 12)]


def test_block_estimates_are_isotonic_regression_on_a_line():
    x = np.random.default_rng(0).normal(size=25)
    found = sv.block_estimates(x)
    assert_allclose([found.max_min, found.min_max], [sv.fit(x, sv.Isotonic()).mean] * 2)


def test_each_estimate_is_the_mean_of_its_box():
    rng = np.random.default_rng(0)
    x, weights = rng.normal(size=(4, 5)), rng.choice([0, 1, 1, 3], (4, 5))
    found = sv.block_estimates(x, weights=weights)
    sides = (found.max_min, found.max_min_boxes), (found.min_max, found.min_max_boxes)
    for (values, boxes), (i, j) in itertools.product(sides, np.argwhere(weights > 0)):
        top, left, bottom, right = boxes[i, j]
        assert top <= i <= bottom
        assert left <= j <= right
        box = np.s_[top : bottom + 1, left : right + 1]
        assert values[i, j] == pytest.approx(np.average(x[box], weights=weights[box]))


def test_too_large_a_table_is_refused():
    with pytest.raises(ValueError, match="at most 40,000 cells"):
        sv.block_estimates(np.zeros((201, 200)))
