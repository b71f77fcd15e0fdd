import numpy as np
import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from problems import COUPLED, PENALTIES, SEPARABLE, data_for

import solver as sv


def check(name, family, seed, weighting):
    rng = np.random.default_rng(seed)
    n = int(rng.integers(6, 16))
    penalty, blocks = PENALTIES[name](rng, n, float(10 ** rng.uniform(-1.5, 0.7)))
    x = data_for(family, rng, n)
    weights = None if weighting == "equal" else rng.uniform(0.3, 3, n)
    if weighting == "missing":
        x[rng.choice(n, 2, replace=False)] = np.nan
    kind = sv.verdict(penalty, family, n, weights).kind
    if kind == "undefined" or (kind == "fails" and not family.separable):
        with pytest.raises(ValueError, match=family.name):
            sv.fit(x, penalty, family, weights=weights)
        return

    fit = sv.fit(x, penalty, family, weights=weights)
    mean, objective = oracle.solve(x, blocks, family, weights)
    observed = ~np.isnan(x)
    # Clarabel's exponential cones are good to about the square root of its gap.
    np.testing.assert_allclose(fit.mean[observed], mean[observed], rtol=2e-4, atol=2e-5)
    assert fit.objective == pytest.approx(objective, rel=1e-6, abs=1e-6)
    assert fit.converged
    assert fit.refined == (kind != "fails")
    assert not np.isnan(fit.natural).any()
    if fit.refined and np.isfinite(fit.mean).all() and fit.mean.any():
        direct = sv.fit(x, penalty, family, weights=weights, direct=True)
        np.testing.assert_allclose(direct.mean[observed], fit.mean[observed], rtol=1e-7, atol=1e-8)


@pytest.mark.parametrize("family", SEPARABLE, ids=repr)
@pytest.mark.parametrize("name", PENALTIES)
@settings(max_examples=2, derandomize=True, deadline=None)
@given(seed=st.integers(0, 10_000))
def test_separable_families(name, family, seed):
    # A missing point's theta can run to 0 under a lasso, where these families' means are infinite.
    weightings = ["equal", "unequal"] + ["missing"] * (not family.negative_natural)
    for weighting in weightings:
        check(name, family, seed, weighting)


@pytest.mark.parametrize("family", SEPARABLE[3:], ids=repr)
@pytest.mark.parametrize("name", ["fused", "isotonic", "graph fused", "trend 1"])
def test_missing_values_where_theta_is_negative(name, family):
    check(name, family, 1, "missing")


@pytest.mark.parametrize("family", COUPLED, ids=repr)
@pytest.mark.parametrize("name", PENALTIES)
@settings(max_examples=2, derandomize=True, deadline=None)
@given(seed=st.integers(0, 10_000))
def test_coupled_families(name, family, seed):
    check(name, family, seed, "equal")
