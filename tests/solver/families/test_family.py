import numpy as np
import pytest
from numpy.testing import assert_allclose
from problems import COUPLED, SEPARABLE, data_for
from scipy.differentiate import derivative

import solver as sv


def slope_along(function, point, direction):
    along = np.vectorize(lambda step: function(point + step * direction))
    return derivative(along, 0.0, initial_step=1e-3).df


@pytest.mark.parametrize("family", SEPARABLE + COUPLED, ids=repr)
def test_mean_curvature_and_link_follow_from_the_generator(family):
    rng = np.random.default_rng(0)
    mean, direction = data_for(family, rng, 5), rng.normal(size=5)
    direction -= mean @ direction / mean.sum()  # The multinomial's curvature leaves out constants.
    family = family.given(mean)
    theta = family.natural(mean)
    assert_allclose(family.mean(theta), mean)
    slope = slope_along(lambda t: family.generator(t).sum(), theta, np.ones(5) + direction)
    assert slope == pytest.approx(mean @ (1 + direction))
    strength, vector = family.coupling(theta) or (0, direction)
    bend = family.curvature(theta) @ direction**2 + strength * (vector @ direction) ** 2
    assert slope_along(lambda t: family.mean(t) @ direction, theta, direction) == pytest.approx(
        bend
    )


@pytest.mark.parametrize(
    ("family", "theta"),
    [
        (sv.Binomial(), np.log(1 / 3)),
        (sv.Poisson(), np.log(0.25)),
        (sv.Gamma(2), -8),
        (sv.NegativeBinomial(3), np.log(1 / 13)),
        (sv.InverseGaussian(2), -16),
    ],
    ids=repr,
)
@pytest.mark.parametrize("direct", [False, True])
def test_links_and_their_limit_at_zero(family, theta, direct):
    fit = sv.fit([0, 0.5, 0], sv.Isotonic(), family, direct=direct)
    assert_allclose(fit.natural, [-np.inf, theta, theta])


@pytest.mark.parametrize(
    ("make", "value"),
    [
        (sv.Gamma, 0),
        (sv.NegativeBinomial, -1),
        (sv.InverseGaussian, np.inf),
        (sv.NormPower, 1),
        (sv.CorrelatedGaussian, 1),
    ],
)
def test_bad_parameters(make, value):
    with pytest.raises(ValueError, match=r"(shape|size|p|rho) must"):
        make(value)


def test_a_correlation_too_negative_for_so_many_points():
    with pytest.raises(ValueError, match=r"rho must exceed -0\.25 for 5 values"):
        sv.fit(np.arange(5), sv.FusedLasso(1), sv.CorrelatedGaussian(-0.3))
