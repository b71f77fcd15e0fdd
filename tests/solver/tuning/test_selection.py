import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import kl_div

import solver as sv
from solver._algorithms import path_following

FUSED, LAMS = sv.FusedLasso(1), [0.3, 2.0, 40.0]
TRUTH = np.repeat([2.0, 9.0, 4.0], 60)


def test_cross_validation_scores_the_held_out_deviance():
    x = np.random.default_rng(0).poisson(TRUTH) + 1.0
    losses = np.empty((4, 3))
    for fold, column in np.ndindex(4, 3):
        held = np.arange(x.size) % 4 == fold
        fit = sv.fit(np.where(held, np.nan, x), sv.FusedLasso(LAMS[column]), sv.Poisson())
        losses[fold, column] = 2 * kl_div(x, fit.mean)[held].mean()
    heard = []
    found = sv.cross_validate(x, FUSED, sv.Poisson(), folds=4, lams=LAMS, progress=heard.append)
    assert_allclose(found.scores, losses.mean(axis=0))
    assert_allclose(found.errors, losses.std(axis=0, ddof=1) / 2)
    assert_allclose(heard, np.arange(1, 13) / 12)


def test_held_out_values_do_not_leak():
    x = np.random.default_rng(0).normal(size=50)
    assert sv.cross_validate(x, sv.Lasso(1), lams=[0]).scores[0] > x.var() / 2


def test_the_one_standard_error_rule():
    found = sv.CrossValidation(np.arange(1.0, 5), np.array([3, 1, 1.4, 1.6]), np.full(4, 0.5))
    assert (found.best, found.one_standard_error) == (2, 3)


def test_bic_is_deviance_plus_log_n_for_each_piece():
    x = np.random.default_rng(0).normal(TRUTH)
    means = [sv.fit(x, sv.FusedLasso(lam)).mean for lam in LAMS]
    expected = [np.sum((x - m) ** 2) / 2 + np.log(180) * np.unique(m).size for m in means]
    assert_allclose(sv.bic(x, FUSED, lams=LAMS, dispersion=2).scores, expected)


@pytest.mark.parametrize("choose", [sv.bic, sv.cross_validate])
@pytest.mark.parametrize("penalty", [FUSED, sv.TrendFilter(1)], ids=repr)
@pytest.mark.parametrize(
    ("family", "draw"),
    [
        (sv.Gaussian(), lambda rng: rng.normal(TRUTH, 2)),
        (sv.Poisson(), lambda rng: rng.poisson(TRUTH)),
        (sv.Gamma(3), lambda rng: rng.gamma(3, TRUTH / 3) * (np.arange(180) != 20)),
    ],
    ids=["Gaussian", "Poisson", "gamma with a zero"],
)
def test_the_chosen_lambda_beats_both_extremes(choose, penalty, family, draw):
    x = draw(np.random.default_rng(0))
    mean = sv.fit(x, choose(x, penalty, family).best * penalty, family).mean
    assert np.mean((mean - TRUTH) ** 2) < 0.5 * min(np.mean((x - TRUTH) ** 2), TRUTH.var())


def test_cross_validation_on_a_grid():
    truth = np.kron([[0, 3], [3, 0]], np.ones((8, 8)))
    x = np.random.default_rng(0).normal(truth)
    mean = sv.fit(x, sv.cross_validate(x, FUSED).best * FUSED).mean
    assert np.mean((mean - truth) ** 2) < 0.5


def test_a_lambda_that_cannot_be_certified_is_never_chosen(monkeypatch):
    monkeypatch.setattr(path_following, "MAX_ITERATIONS", 1)
    x = np.random.default_rng(0).normal(size=20)
    assert sv.bic(x, sv.TrendFilter(1), lams=[0, 1]).scores[1] == np.inf
    with pytest.raises(sv.ConvergenceError, match="No lambda"):
        sv.bic(x, sv.TrendFilter(1), lams=[1])


def test_too_many_folds():
    with pytest.raises(ValueError, match="at most the 2 observed points"):
        sv.cross_validate([1, np.nan, 3], FUSED)
