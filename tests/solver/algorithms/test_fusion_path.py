"""The fusion path, against fits on either side of each of its knots."""

import numpy as np
import pytest

from solver._algorithms.chain import fuse_chain
from solver._algorithms.fusion_path import fusion_lambdas


@pytest.mark.parametrize("whole", [True, False])
def test_each_edge_fuses_at_its_lam(whole):
    rng = np.random.default_rng(0)
    for n in rng.integers(1, 30, 150):
        x = rng.integers(0, 5, n) * 1.0 if whole else rng.normal(size=n)
        weights = rng.integers(1, 3, n) * 1.0 if whole else 10 ** rng.uniform(-1, 1, n)
        lams = fusion_lambdas(x, weights)
        assert np.array_equal(lams == 0, np.diff(x) == 0)
        for lam in np.outer(np.unique(lams), [1 - 1e-9, 1 + 1e-9]).ravel():
            assert np.array_equal(np.diff(fuse_chain(x, weights, -lam, lam)) == 0, lams <= lam)


def test_the_last_fusion_is_the_largest_running_sum():
    x = np.array([1000.0, 3000, 2000, 8000, 9000, 7000])
    assert fusion_lambdas(x, np.ones(6)).max() == 9000
    assert fusion_lambdas(x + 1e15, np.ones(6)).max() == 9000
