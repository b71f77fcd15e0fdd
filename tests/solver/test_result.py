import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_allclose
from problems import PENALTIES

import solver as sv

STEPS = [0, 0, 0, 6, 8, 7]


@pytest.mark.parametrize("direct", [False, True])
def test_pieces_knots_and_labels(direct):
    fit = sv.fit(STEPS, sv.FusedLasso(1.5), positions=[10, 20, 30, 40, 50, 60], direct=direct)
    assert (fit.pieces, fit.df) == (3, 3)
    assert fit.knots.tolist() == [40, 50]
    assert fit.labels.tolist() == [0, 0, 0, 1, 2, 2]


def test_a_knot_is_where_the_line_bends():
    fit = sv.fit(abs(np.arange(21) - 10), sv.TrendFilter(0.01))
    assert (fit.knots.tolist(), fit.df) == ([10], 3)


@pytest.mark.parametrize("name", PENALTIES)
def test_degrees_of_freedom_are_the_divergence_of_the_fit(name):
    rng = np.random.default_rng(3)
    x, (penalty, _) = 2 * rng.normal(size=12), PENALTIES[name](rng, 12, 0.6)
    fit = sv.fit(x, penalty)
    moved = np.array([sv.fit(x + nudge, penalty).mean for nudge in 1e-5 * np.eye(12)])
    assert np.trace(moved - fit.mean) / 1e-5 == pytest.approx(fit.df, abs=1e-4)


@pytest.mark.parametrize("name", PENALTIES)
def test_the_objective_is_the_loss_plus_the_penalty(name):
    rng = np.random.default_rng(4)
    x, weights = rng.gamma(3, size=12), rng.uniform(1, 3, 12)
    penalty, blocks = PENALTIES[name](rng, 12, 0.6)
    fit = sv.fit(x, penalty, sv.Poisson(), weights=weights)
    total = weights @ (np.exp(fit.natural) - x * fit.natural)
    for rows, lower, upper in blocks:
        jumps = (rows @ fit.natural).round(11)
        total += np.where(jumps > 0, upper, lower)[jumps != 0] @ jumps[jumps != 0]
    assert fit.objective == pytest.approx(total, abs=1e-8)
    assert 0 <= fit.gap < 1e-9


def test_the_gap_exposes_a_wrong_fit(monkeypatch):
    wrong = np.array([3.0, 7.0])
    monkeypatch.setattr(sv._algorithms.chain, "fuse_chain", lambda *_: wrong)
    fit = sv.fit([0, 10], sv.FusedLasso(2))
    assert (fit.objective, fit.gap, fit.converged) == (-33, 1, False)


@pytest.mark.parametrize("direct", [False, True])
def test_theta_is_infinite_at_the_ends_of_the_range(direct):
    fit = sv.fit([0, 0, 1, 0, 1, 1], sv.Isotonic(), sv.Binomial(), direct=direct)
    assert_allclose(fit.natural, [-np.inf, -np.inf, 0, 0, np.inf, np.inf], atol=1e-12)
    assert fit.objective == pytest.approx(2 * np.log(2))
    assert fit.pieces == 3


def test_steps_are_predicted_from_the_left():
    fit = sv.fit([9, 1, 5], sv.Isotonic(), positions=[30, 10, 20])
    assert fit.predict([0, 10, 19.9, 20, 99]).tolist() == [1, 1, 1, 5, 9]


@pytest.mark.parametrize("order", [1, 2, 3])
def test_trends_are_predicted_as_polynomials_in_theta(order):
    curve = np.polynomial.Polynomial([1, 0.5, -0.3, 0.1][: order + 1])
    known, new = np.array([0, 0.3, 1, 1.2, 2, 2.9]), np.array([-1, 0.5, 2, 3.5])
    fit = sv.fit(np.exp(curve(known)), sv.TrendFilter(1, order), sv.Poisson(), positions=known)
    assert_allclose(fit.predict(new), np.exp(curve(new)), rtol=1e-8)


def test_what_a_grid_does_not_have():
    fit = sv.fit([[1, 2], [3, 4]], sv.FusedLasso(0.1))
    for ask in (lambda: fit.knots, lambda: fit.predict([1]), fit.taut_string):
        with pytest.raises(ValueError, match=r"line|grid"):
            ask()


def test_repr():
    assert repr(sv.fit([0, 10], sv.FusedLasso(2))) == (
        "Fit(FusedLasso(lam=2.0), Gaussian(): 2 values, pieces=2, objective=-34, gap=0, theorem, "
        "refined from least squares)"
    )


@pytest.mark.parametrize("name", PENALTIES)
def test_a_fit_can_be_pickled_and_refined_afterwards(name):
    rng = np.random.default_rng(0)
    fit = sv.fit(rng.uniform(1, 5, 9), PENALTIES[name](rng, 9, 0.3)[0])
    again = pickle.loads(pickle.dumps(fit))
    assert repr(again) == repr(fit)
    assert again.refine(sv.Poisson()).mean.tolist() == fit.refine(sv.Poisson()).mean.tolist()


def test_one_threads_slow_fit_holds_up_no_other():
    begun, released = threading.Event(), threading.Event()

    class Slow(sv.Poisson):
        def natural(self, mean):
            begun.set()
            assert released.wait(30)
            return super().natural(mean)

    with ThreadPoolExecutor(1) as thread:
        slow = thread.submit(lambda: sv.fit([1, 2], sv.Isotonic(), Slow()).natural)
        assert begun.wait(30)
        quick = sv.fit([1, 2], sv.Isotonic(), sv.Poisson()).natural
        released.set()
        assert slow.result().tolist() == quick.tolist()
