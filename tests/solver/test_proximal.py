import numpy as np
import pytest

import solver as sv

X = np.array([1.0, 4, 2, 6, 5])


@pytest.mark.parametrize("family", [sv.Gaussian(), sv.Poisson(), sv.CorrelatedGaussian(0.3)])
@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_it_agrees_with_refinement_in_any_unit(family, unit):
    penalty = sv.FusedLasso(0.7 * unit)
    expected = sv.fit(unit * X, penalty, family).mean
    np.testing.assert_allclose(sv.proximal_means(unit * X, penalty, family), expected, rtol=1e-7)


def test_data_with_an_infinite_theta_are_refused():
    with pytest.raises(sv.RefusalError, match=r"end of the family's range, but x\[0\] is 0"):
        sv.proximal_means([0, 1], sv.Lasso(1), sv.Poisson())


def test_steps_that_do_not_come_to_rest_give_no_answer():
    with pytest.raises(sv.ConvergenceError):
        sv.proximal_means([1e-6, 1e6], sv.Lasso(1e-3), sv.Poisson())
