import numpy as np
import pytest
from numpy.testing import assert_allclose
from oracle import differences

import solver as sv

FUSED, TREND = sv.FusedLasso(1), sv.TrendFilter(1)


@pytest.mark.parametrize(
    ("penalty", "family", "kind"),
    [
        (TREND + sv.Lasso(1), sv.Gaussian(), "theorem"),
        (FUSED, sv.Poisson(), "theorem"),
        (sv.Isotonic(), sv.Multinomial(), "theorem"),
        (TREND, sv.NormPower(), "theorem"),
        (TREND, sv.CorrelatedGaussian(), "theorem"),
        (sv.GeneralizedLasso(3 * differences(5), 1), sv.Binomial(), "theorem"),
        (sv.Lasso(1), sv.Poisson(), "extension"),
        (FUSED + sv.Lasso(1), sv.Binomial(), "extension"),
        (sv.Nonnegative(), sv.Multinomial(), "extension"),
        (sv.Nonnegative(1) + FUSED, sv.Multinomial(), "extension"),
        (sv.Nonnegative() + TREND, sv.Multinomial(), "fails"),
        (sv.SolarPenalty([[1, 0], [0, -1]], (-1, 0)), sv.Multinomial(), "fails"),
        (sv.Nonnegative(), sv.CorrelatedGaussian(), "fails"),
        (TREND, sv.Poisson(), "fails"),
        (sv.Lasso(1), sv.Multinomial(), "fails"),
        (sv.GeneralizedLasso([[1, 1]], 1), sv.Poisson(), "fails"),
        (sv.Nonnegative(), sv.Gamma(), "undefined"),
        (sv.SolarPenalty([[1, 2]], (-np.inf, 0)), sv.NegativeBinomial(), "undefined"),
    ],
    ids=repr,
)
def test_verdicts_follow_from_the_base_and_the_symmetry(penalty, family, kind):
    verdict = sv.verdict(penalty, family)
    assert verdict.kind == kind
    assert family.name in verdict.reason


def test_unequal_weights_matter_only_where_a_reflection_mixes_them():
    apart = sv.FusedLasso(1, sv.Graph(4, [(0, 1), (2, 3)]))
    assert sv.verdict(FUSED, sv.Poisson(), weights=[2, 2, 2, 2]).kind == "theorem"
    assert sv.verdict(FUSED, sv.Poisson(), weights=[1, 1, 2, 2]).kind == "extension"
    assert sv.verdict(apart, sv.Poisson(), weights=[1, 1, 2, 2]).kind == "theorem"
    assert sv.verdict(FUSED, sv.Multinomial(), weights=[1, 1, 2, 2]).kind == "undefined"


def test_a_poisson_lasso_shrinks_towards_a_mean_of_one():
    assert sv.fit([1, 4], sv.Lasso(0.5)).mean.tolist() == [0.5, 3.5]
    assert sv.fit([1, 4], sv.Lasso(0.5), sv.Poisson()).mean.tolist() == [1, 3.5]


def test_a_lasso_only_shifts_means_where_theta_is_negative():
    fit = sv.fit([1, 4], sv.Lasso(0.5), sv.Gamma(), weights=[1, 2])
    assert fit.mean.tolist() == [1.5, 4.25]
    assert "no sparsity" in fit.verdict.reason


def test_refining_a_trend_filter_solves_again():
    least_squares = sv.fit([1, 4, 7], TREND)
    poisson = least_squares.refine(sv.Poisson())
    assert_allclose(least_squares.mean, [1, 4, 7])
    assert_allclose(poisson.mean, [1.394, 3.211, 7.394], atol=5e-4)
    assert not poisson.refined


def test_a_naive_trend_filter_gives_a_negative_probability():
    x = [0, 0, 0, 1, 1]
    assert sv.fit(x, TREND).mean.min() == pytest.approx(-0.2)
    assert sv.fit(x, TREND, sv.Binomial()).mean.tolist() == x


def test_one_solve_serves_every_family():
    fit = sv.fit([0.1, 0.7, 0.4, 0.9], sv.FusedLasso(0.1) + sv.Lasso(0.05))
    for family in (sv.Binomial(), sv.Poisson(), sv.Gamma(), sv.NormPower()):
        assert fit.refine(family).solves == 1


def test_a_pair_with_no_model_is_refused_with_the_reason():
    with pytest.raises(ValueError, match="needs θ < 0"):
        sv.fit([1, 2], sv.Nonnegative(), sv.Gamma())
    with pytest.raises(ValueError, match="the solver has no fit for this pair"):
        sv.fit([1, 2, 4], TREND, sv.Multinomial())


def test_the_reason_blames_only_the_reflections_that_change_the_generator():
    reason = sv.verdict(FUSED + sv.Lasso(1), sv.Poisson()).reason
    assert reason.startswith("The penalty's sign changes alter the Poisson generator")


def test_the_reason_blames_missing_values_where_the_weights_are_otherwise_equal():
    assert sv.fit([1, np.nan, 4], FUSED, sv.Poisson()).verdict.reason.startswith("Missing values")
