import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import isotonic_regression

import solver as sv


@pytest.mark.parametrize("increasing", [True, False])
def test_pooling_steps_lead_to_the_isotonic_fit(increasing):
    rng = np.random.default_rng(0)
    x, weights = rng.normal(size=30), rng.uniform(1, 3, 30)
    shown = x.copy()
    for start, split, stop, mean in sv.pooling_steps(x, weights=weights, increasing=increasing):
        assert (shown[split - 1] > shown[split]) == increasing
        assert np.ptp(shown[start:split]) == np.ptp(shown[split:stop]) == 0
        shown[start:stop] = mean
    assert_allclose(shown, isotonic_regression(x, weights=weights, increasing=increasing).x)


def test_a_pool_reaches_over_missing_values():
    assert sv.pooling_steps([np.nan, 4, np.nan, 2, np.nan, 9]) == [sv.Pool(0, 3, 5, 3.0)]


def test_pooling_works_back_from_each_new_point():
    assert [pool.split for pool in sv.pooling_steps([1, 4, 5, 0, 9, 8])] == [3, 2, 5]


def test_the_pooled_edges_are_those_inside_the_pieces():
    rng = np.random.default_rng(0)
    for n in rng.integers(1, 40, 100):
        x, weights = rng.normal(size=n), rng.choice([0.0, 0.5, 3.0], n)
        weights[rng.integers(n)] = 1.0
        observed = np.flatnonzero(weights)
        inside = np.diff(sv.fit(x, sv.Isotonic(), weights=weights).mean[observed]) == 0
        splits = [pool.split for pool in sv.pooling_steps(x, weights=weights)]
        assert sorted(splits) == observed[1:][inside].tolist()


def test_rounding_makes_no_step():
    for whole in np.random.default_rng(0).integers(-5, 6, (300, 12)):
        in_tenths, exact = (sv.pooling_steps(x) for x in (whole / 10, whole))
        assert [pool[:3] for pool in in_tenths] == [pool[:3] for pool in exact]
    assert len(sv.pooling_steps([1 + 1e-11, 1])) == 1
