import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from problems import PENALTIES

import solver as sv
from solver._problem.intervals import Chain

PRICED = [name for name in PENALTIES if "isotonic" not in name or "nearly" in name]
PRICED = [name for name in PRICED if name not in ("nonnegative", "antitonic")]


@pytest.mark.parametrize("family", [sv.Gaussian(), sv.Poisson()], ids=repr)
@pytest.mark.parametrize("name", PRICED)
def test_lambda_max_is_where_the_fit_stops_changing(name, family):
    rng = np.random.default_rng(1)
    x, weights = rng.gamma(2, size=14) - (family.name == "Gaussian"), rng.uniform(1, 3, 14)
    penalty, _ = PENALTIES[name](rng, 14, 1.0)
    top = sv.lambda_max(x, penalty, family, weights=weights)
    if name == "soft nonnegative":
        assert top == pytest.approx(max(weights * (family.mean(np.zeros(1)) - x)))
    lams = top * np.array([0.999, 1 + 1e-9, 50])
    below, at, beyond = sv.fit_path(x, penalty, family, lams=lams, weights=weights).means
    assert_allclose(at, beyond, atol=1e-7)
    assert abs(below - at).max() > 1e-6


def test_data_that_are_flat_already_need_no_lambda():
    assert sv.lambda_max([2, 2, 2], sv.FusedLasso(1)) == 0
    assert sv.lambda_max([1, 2, 3, 4], sv.TrendFilter(1)) == 0
    assert (sv.lambda_grid([2, 2, 2], sv.FusedLasso(1)) > 0).all()


@pytest.mark.parametrize("make", [sv.FusedLasso, sv.NearlyIsotonic, sv.TrendFilter])
def test_a_path_holds_the_very_fits_that_fit_gives(make):
    x, plus = np.random.default_rng(0).poisson(4, 30), sv.Lasso(0.2)
    path = sv.fit_path(x, make(1), sv.Poisson(), plus=plus)
    assert_array_equal(path.lams, sv.lambda_grid(x, make(1)))
    for lam, mean in zip(path.lams, path.means, strict=True):
        assert_array_equal(mean, sv.fit(x, make(lam) + plus, sv.Poisson()).mean)


def test_the_grid_runs_from_rough_to_flat():
    x = np.random.default_rng(0).normal(size=200)
    lams = sv.lambda_grid(x, sv.FusedLasso(1), size=7)
    pieces = [fit.pieces for fit in sv.fit_path(x, sv.FusedLasso(1), lams=lams * 1.0001).fits]
    assert pieces == sorted(pieces, reverse=True)
    assert pieces[0] > 150
    assert pieces[-1] == 1


def test_bad_paths():
    with pytest.raises(ValueError, match=r"lams\[1\] is -1"):
        sv.fit_path([1, 2], sv.FusedLasso(1), lams=[1, -1])
    with pytest.raises(ValueError, match="no price to tune"):
        sv.lambda_grid([1, 2], sv.Isotonic())
    with pytest.raises(ValueError, match="0 in every interval"):
        sv.lambda_max([1], sv.SolarPenalty([[1]], (1, 2)))


@pytest.mark.parametrize("seed", range(6))
def test_the_exact_path_equals_single_fits(seed):
    rng = np.random.default_rng(seed)
    x = rng.integers(5, size=40) if seed % 2 else rng.normal(size=40)
    options = {"weights": rng.choice([0, 1, 2.5], 40), "positions": rng.integers(30, size=40)}
    path = sv.FusedPath(x, **options)
    for lam in [0, *path.knots, *rng.uniform(0, path.knots[-1], 9), np.inf]:
        assert_allclose(path.at(lam), sv.fit(x, sv.FusedLasso(lam), **options).mean, atol=1e-12)
    assert path.knots[-1] == pytest.approx(sv.lambda_max(x, sv.FusedLasso(1), **options))


def test_on_a_line_lambda_max_and_df_label_no_pieces(monkeypatch):
    monkeypatch.setattr(Chain, "pieces", None)  # Labels would double the time of both.
    x = np.array([0.0, 1, 5, 7])
    assert sv.lambda_max(x, sv.FusedLasso(1)) == 5.5
    assert sv.fit(x, sv.FusedLasso(1.5)).df == 3
