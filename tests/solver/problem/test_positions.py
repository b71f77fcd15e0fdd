"""Whole-number positions too large for a float, such as timestamps in nanoseconds."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import solver as sv

X, TICKS = [1, 5, 2, 9, 4, 7], np.array([250, 0, 50, 100, 450, 300])
FORMS = {
    "signed": lambda ticks: 10**18 + ticks,
    "negative": lambda ticks: ticks - 10**18,
    "unsigned": lambda ticks: ticks.astype(np.uint64) + np.uint64(10**19),
    "Python's own": lambda ticks: (ticks.astype(object) + 10**20).tolist(),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("penalty", [sv.FusedLasso(0.5), sv.TrendFilter(20)], ids=repr)
def test_a_distant_origin_changes_no_fit(form, penalty):
    far = FORMS[form]
    fit, near = (sv.fit(X, penalty, positions=t) for t in (far(TICKS), TICKS))
    assert_allclose(fit.mean, near.mean)
    assert_allclose(fit.predict(far(TICKS + 7)), near.predict(TICKS + 7))
    assert_array_equal(fit.knots, np.array(far(near.knots.astype(int)), float))
    ticks = np.sort(TICKS)
    assert penalty.support(X, positions=far(ticks)) == penalty.support(X, positions=ticks)


def test_each_predictor_has_its_own_origin():
    near = np.column_stack([TICKS, TICKS % 3])
    far = near + np.array([10**18, 0])
    fit = sv.fit(X, sv.Isotonic(), positions=far)
    assert_array_equal(fit.mean, sv.fit(X, sv.Isotonic(), positions=near).mean)
    assert_array_equal(fit.predict(far), fit.mean)


def test_positions_that_no_origin_keeps_apart_are_refused():
    with pytest.raises(sv.RefusalError, match=r"span 1e\+18 and some are within 128 of each other"):
        sv.fit([1, 2, 3], sv.Isotonic(), positions=[0, 10**18, 10**18 + 50])
