"""The table of methods, and what generic code may ask of any term."""

from dataclasses import dataclass

import numpy as np
import pytest
from numpy.testing import assert_allclose
from oracle import differences
from problems import PENALTIES

import solver as sv
from solver._problem.solution import Certificate, Solution
from solver._problem.structure import analyse
from solver._solve import direct, methods, pairwise

FUSED, TREND = sv.FusedLasso(1), sv.TrendFilter(1)


@pytest.mark.parametrize(
    ("penalty", "solve"),
    [
        (sv.GeneralizedLasso(np.eye(5), 1), pairwise.fit_points),
        (sv.GeneralizedLasso(differences(5), 1) + sv.Lasso(1), pairwise.fit_chain),
        (FUSED + sv.Isotonic(graph=sv.Graph(5, [(0, 4)])), pairwise.fit_graph),
        (TREND, direct.solve_trend),
        (sv.TrendFilter([1, 0, 1]), direct.solve_rows),
        (TREND + FUSED, direct.solve_rows),
        (sv.GeneralizedLasso(np.ones((1, 5)), 1), direct.solve_rows),
    ],
)
def test_the_method_follows_from_the_base_however_it_was_written(penalty, solve):
    method = methods.method_for(analyse(penalty.terms(sv.Layout(5))))
    assert (method.least_squares or method.direct) is solve


@pytest.mark.parametrize("name", PENALTIES)
def test_each_terms_support_and_projection_describe_one_set(name):
    rng = np.random.default_rng(0)
    penalty, _ = PENALTIES[name](rng, 9, 0.4)
    theta = sv.fit(rng.normal(size=9), penalty).natural
    for term in penalty.terms(sv.Layout(9)):
        jumps = term.jumps(theta.round(9))
        assert term.project(1e12 * jumps) @ jumps == pytest.approx(term.support(theta), abs=1e-5)
        assert term.entries() == term.matrix().nnz


@dataclass
class Disc(sv.Term):
    radius: float

    count = property(lambda self: self.n)

    def support(self, theta):
        return self.radius * np.linalg.norm(theta)

    def project(self, coefficients):
        return coefficients * min(1, self.radius / (np.linalg.norm(coefficients) or 1))

    def symmetry(self):
        return sv.Symmetry.ORTHOGONAL

    def scaled(self, factor):
        return Disc(self.n, factor * self.radius)

    def radii(self):
        return np.array([self.radius])


class Norm(sv.Penalty):
    def terms(self, layout):
        return [Disc(layout.n, 1.0)]


def test_a_new_kind_of_term_needs_only_its_row(monkeypatch):
    def shrink(sample, structure):
        mean = sample.x - structure.terms[0].project(sample.x)
        return Solution(mean, lambda: Certificate(mean))

    row = methods.Method({Disc}, least_squares=shrink)
    monkeypatch.setattr(methods, "METHODS", (*methods.METHODS, row))
    fit = sv.fit([3, 4], 2.5 * Norm())
    assert_allclose(fit.mean, [1.5, 2])
    assert fit.converged
    assert fit.refine(sv.NormPower()).verdict.kind == "theorem"
    assert sv.lambda_max([3, 4], Norm()) == pytest.approx(5)
    for family in (sv.Poisson(), sv.Gamma(), sv.Multinomial()):
        assert not sv.verdict(Norm(), family).has_fit
    for penalty, options in ((Norm() + FUSED, {}), (Norm(), {"direct": True})):
        with pytest.raises(sv.RefusalError):
            sv.fit([3, 4], penalty, **options)
