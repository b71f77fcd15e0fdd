import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import kl_div

import solver as sv
from solver._problem.sample import prepare
from solver.tuning.dispersion import estimate_dispersion

FUSED, MEANS = sv.FusedLasso(1), np.repeat([5.0, 20.0, 10.0], 400)
WEIGHTS = np.resize([1, 4, 9], MEANS.size)
# The family, a draw, its weights and its true dispersion.
CASES = {
    "counts": (sv.Poisson(), lambda rng: rng.poisson(MEANS), None, 1),
    "rare counts": (sv.Poisson(), lambda rng: rng.poisson(MEANS / 100), None, 1),
    "huge jumps": (sv.Poisson(), lambda rng: rng.poisson(MEANS * 1e6), None, 1),
    "rates": (sv.Poisson(), lambda rng: rng.poisson(WEIGHTS * MEANS) / WEIGHTS, WEIGHTS, 1),
    "overdispersed": (sv.Poisson(), lambda rng: rng.negative_binomial(MEANS / 2, 1 / 9), None, 9),
    "binary": (sv.Binomial(), lambda rng: rng.binomial(1, MEANS / 25), None, 1),
    "waits": (sv.Gamma(), lambda rng: rng.exponential(MEANS), None, 1),
    "shape 100": (sv.Gamma(), lambda rng: rng.gamma(100, MEANS / 100), None, 0.01),
    "inverse Gaussian": (sv.InverseGaussian(), lambda rng: rng.wald(MEANS, 200), None, 1 / 200),
    "multinomial": (sv.Multinomial(), lambda rng: rng.poisson(MEANS), None, 1),
}


@pytest.mark.parametrize("case", CASES)
def test_the_estimate_is_near_the_true_dispersion(case):
    family, draw, weights, truth = CASES[case]
    samples = [prepare(draw(np.random.default_rng(seed)), weights, None) for seed in range(10)]
    estimates = [estimate_dispersion(sample, family, None) for sample in samples]
    assert np.mean(estimates) == pytest.approx(truth, rel=0.12)


@pytest.mark.parametrize("case", ["overdispersed", "shape 100", "inverse Gaussian"])
def test_bic_chooses_as_if_it_knew_the_dispersion(case):
    family, draw, _, truth = CASES[case]
    x = draw(np.random.default_rng(0))
    assert sv.bic(x, FUSED, family).best == sv.bic(x, FUSED, family, dispersion=truth).best


@pytest.mark.parametrize("case", ["overdispersed", "shape 100", "inverse Gaussian"])
@pytest.mark.parametrize("unit", [1e-4, 1e4])
def test_the_unit_of_the_data_changes_no_score(case, unit):
    family, draw, _, _ = CASES[case]
    x = draw(np.random.default_rng(0)) + np.random.default_rng(1).uniform(size=MEANS.size)
    # At the last lambda of the grid, a step is about to close.
    scaled, plain = (sv.bic(data, FUSED, family).scores[:-1] for data in (unit * x, x))
    assert_allclose(scaled, plain, rtol=1e-8)


def test_a_graph_s_neighbours_are_its_own_however_it_is_numbered():
    rng = np.random.default_rng(0)
    node = rng.permutation(MEANS.size)
    x, graph = np.empty(node.size), sv.Graph(node.size, np.column_stack([node[:-1], node[1:]]))
    x[node] = rng.poisson(10 * MEANS)
    penalty = sv.FusedLasso(1, graph)
    estimated, known = (sv.bic(x, penalty, sv.Poisson(), dispersion=d).scores for d in (None, 1))
    assert_allclose(estimated, known, rtol=0.12)


def test_a_dispersion_of_one_takes_the_family_at_its_word():
    x = np.random.default_rng(0).negative_binomial(MEANS, 0.1)
    fit = sv.fit(x, sv.FusedLasso(50), sv.Poisson())
    score = sv.bic(x, FUSED, sv.Poisson(), lams=[50], dispersion=1).scores[0]
    assert score == pytest.approx(2 * kl_div(x, fit.mean).sum() + np.log(x.size) * fit.df)


@pytest.mark.parametrize("x", [[3], [1, 5], [0] * 9, [4] * 9, [0] * 30 + [7] * 30])
def test_data_with_no_noise_still_get_a_score(x):
    assert np.isfinite(sv.bic(x, FUSED, sv.Poisson(), lams=[0.1, 1]).scores).all()
