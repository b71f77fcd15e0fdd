"""One-sided penalties that the multinomial escapes by adding a constant to theta."""

import numpy as np
import oracle
import pytest
from numpy.testing import assert_allclose
from scipy.special import logsumexp, softmax

import solver as sv

N, INF = 6, np.inf
EYE, STEPS = np.eye(N), oracle.differences(N)
SOME, TILTED = np.array([0, 1, 2, 0, INF, 1]), np.array([[2.0, 0, -1, 0, 0, 0], [0, 1, 0, 1, 1, 0]])
ONE_SIDED = {
    "nonnegative": (sv.Nonnegative(), (EYE, -INF, 0)),
    "soft": (sv.Nonnegative(0.7), (EYE, -0.7, 0)),
    "on some values": (sv.Nonnegative(SOME), (EYE, -SOME, 0)),
    "nonpositive": (sv.SolarPenalty(EYE, (0, INF)), (EYE, 0, INF)),
    "tilted": (sv.SolarPenalty(TILTED, (-2, 0)), (TILTED, -2, 0)),
}
RESTS = {
    "alone": (sv.FusedLasso(0), (STEPS, 0, 0)),
    "fused": (sv.FusedLasso(0.6), (STEPS, -0.6, 0.6)),
    "isotonic": (sv.Isotonic(), (STEPS, -INF, 0)),
}


@pytest.mark.parametrize("x", [[1, 2, 9, 4, 7, 3], [0, 0, 9, 0, 7, 3]], ids=["positive", "zeros"])
@pytest.mark.parametrize("rest", RESTS)
@pytest.mark.parametrize("one_sided", ONE_SIDED)
def test_the_fit_is_optimal_and_its_theta_attains_it(one_sided, rest, x):
    (first, block), (second, other) = ONE_SIDED[one_sided], RESTS[rest]
    penalty, family = first if rest == "alone" else first + second, sv.Multinomial()
    mean, objective = oracle.solve(x, [block, other], family)
    for fit in (sv.fit(x, penalty).refine(family), sv.fit(x, penalty, family, direct=True)):
        theta = fit.natural
        assert fit.verdict.kind == "extension"
        assert_allclose(fit.mean, mean, rtol=2e-4, atol=2e-5)
        assert_allclose(sum(x) * softmax(theta), fit.mean, rtol=1e-11)
        attained = sum(x) * logsumexp(theta) - x @ theta + penalty.support(theta)
        assert fit.objective == pytest.approx(attained, abs=1e-9)
        assert fit.objective == pytest.approx(objective, abs=1e-6)
        assert fit.gap < 1e-10


def test_theta_is_shifted_no_further_than_it_must_be():
    fit = sv.fit([1, 2, 4], sv.Nonnegative(), sv.Multinomial())
    assert_allclose(fit.natural, np.log([1, 2, 4]))
    assert fit.natural.min() == 0


def test_the_next_family_is_bound_by_the_whole_penalty():
    fit = sv.fit([0.5, 3], sv.Nonnegative(), sv.Multinomial())
    assert fit.refine(sv.Poisson()).mean.tolist() == [1, 3]
