"""The general method, paths and selection say how far they are, and can be abandoned."""

import numpy as np
import pytest

import solver as sv

RNG = np.random.default_rng(0)
COUNTS, TREND = RNG.poisson(np.linspace(0, 3, 200)), sv.TrendFilter(5)
IMAGE = RNG.normal(size=(40, 40))
CALLS = {
    "trend": lambda: sv.fit(COUNTS, TREND, sv.Poisson()),
    "escapes": lambda: sv.fit(COUNTS, sv.Isotonic(), sv.Poisson(), direct=True),
    "sparse factors": lambda: sv.fit(IMAGE, sv.FusedLasso(0.5), direct=True),
    "path": lambda: sv.fit_path(COUNTS, TREND),
    "lambda_max": lambda: sv.lambda_max(COUNTS, TREND + sv.FusedLasso(1)),
    "bic": lambda: sv.bic(COUNTS, sv.FusedLasso(1), sv.Poisson()),
    "cross-validation": lambda: sv.cross_validate(COUNTS, TREND, lams=[1, 10]),
}


@pytest.mark.parametrize("name", CALLS)
def test_progress_rises_in_small_steps_through_most_of_the_range(name):
    heard = []
    with sv.watching(heard.append):
        CALLS[name]()
    steps = np.diff([0, *heard])
    assert -1e-12 < steps.min() <= steps.max() < 0.25
    assert heard[-1] > 0.6


@pytest.mark.parametrize("name", CALLS)
def test_a_call_can_be_abandoned_half_way(name):
    def abandon(fraction):
        if fraction > 0.5:
            raise InterruptedError

    with pytest.raises(InterruptedError), sv.watching(abandon):
        CALLS[name]()
