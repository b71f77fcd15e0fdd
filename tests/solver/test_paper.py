"""The results of Vu's paper that can be computed, and the places where we depart from it."""

import math

import cvxpy as cp
import numpy as np
import pytest
from numpy.testing import assert_allclose
from oracle import differences

import solver as sv

GROUPS = ["A3", "B3", "H3", "D4", "I2(5)"]


def random_penalty(rng, name):
    """On a group's simple roots, with intervals that need not hold 0 and may be rays."""
    roots = sv.simple_roots(name)
    intervals = np.sort(rng.normal(size=(len(roots), 2)))
    intervals[0, 0] = -np.inf
    return sv.SolarPenalty(roots, intervals)


def random_feasible_point(rng, x, penalty):
    return x - rng.uniform(*penalty.intervals.clip(-5, 5).T) @ penalty.vectors


@pytest.mark.parametrize(
    ("penalty", "name", "order"),
    [
        (sv.Lasso(1), "A1^5", 2**5),
        (sv.Nonnegative(), "A1^5", 2**5),
        (sv.FusedLasso(1), "A4", math.factorial(5)),
        (sv.Isotonic(), "A4", math.factorial(5)),
        (sv.NearlyIsotonic(1), "A4", math.factorial(5)),
        (sv.FusedLasso(1) + sv.Lasso(1), "B5", 2**5 * math.factorial(5)),
        (sv.TrendFilter(1), "O(3)", math.inf),
    ],
    ids=repr,
)
def test_table_1_and_section_6_4(penalty, name, order):
    assert (penalty.group(5).name, penalty.group(5).order) == (name, order)


@pytest.mark.parametrize("name", GROUPS)
def test_lemma_5_2_descent_is_monotone_and_converges(name):
    rng = np.random.default_rng(5)
    penalty = random_penalty(rng, name)
    x, group = 3 * rng.normal(size=penalty.size), penalty.group()
    path = sv.descend(x, penalty, random_feasible_point(rng, x, penalty))
    assert len(path.points) > 2
    assert all(map(group.majorizes, path.points[:-1], path.points[1:]))
    assert_allclose(path.points[-1], sv.fit(x, penalty).mean, atol=1e-7)


@pytest.mark.parametrize("name", GROUPS)
def test_theorem_5_1_the_fit_is_in_the_orbitope_of_every_feasible_point(name):
    rng = np.random.default_rng(51)
    for _ in range(4):
        penalty = random_penalty(rng, name)
        x = 3 * rng.normal(size=penalty.size)
        orbit = penalty.group().orbit(random_feasible_point(rng, x, penalty))
        shares = cp.Variable(len(orbit), nonneg=True)
        distance = cp.norm_inf(shares @ orbit - sv.fit(x, penalty).mean)
        assert cp.Problem(cp.Minimize(distance), [cp.sum(shares) == 1]).solve(cp.HIGHS) < 1e-8


@pytest.mark.parametrize("name", GROUPS)
def test_theorem_6_1_an_invariant_objective_has_the_same_minimiser(name):
    rng = np.random.default_rng(61)
    penalty = random_penalty(rng, name)
    x, group = rng.normal(size=penalty.size), penalty.group()
    alpha = cp.Variable(len(penalty.vectors))
    point = x - alpha @ penalty.vectors
    # Summing over an orbit makes any function invariant.
    objective = cp.log_sum_exp(group.orbit(rng.normal(size=x.size) / 2) @ point)
    lower, upper = penalty.intervals.T
    within = [alpha[1:] >= lower[1:], alpha <= upper]
    cp.Problem(cp.Minimize(objective), within).solve(cp.CLARABEL, tol_gap_abs=1e-10)
    assert_allclose(point.value, sv.fit(x, penalty).mean, atol=1e-3)


@pytest.mark.parametrize(
    ("family", "link"),
    [
        (sv.Multinomial(), lambda u: np.log(u / u.sum())),
        (sv.CorrelatedGaussian(0.4), lambda u: np.linalg.solve(0.6 * np.eye(u.size) + 0.4, u)),
        (sv.NormPower(3), lambda u: u / np.linalg.norm(u) ** 0.5),
    ],
    ids=["multinomial", "correlated", "norm power"],
)
def test_theorem_6_1_for_generators_that_are_not_separable(family, link):
    x, penalty = [3, 1, 4, 1, 5, 9, 2, 6], sv.FusedLasso(1.2)
    least_squares = sv.fit(x, penalty)
    refined = least_squares.refine(family)
    assert (refined.verdict.kind, refined.solves) == ("theorem", 1)
    assert_allclose(refined.natural, link(least_squares.mean))
    assert_allclose(sv.fit(x, penalty, family, direct=True).mean, least_squares.mean)


def test_the_taut_string_is_the_shortest_in_its_tube():
    x = np.random.default_rng(0).normal(size=30)
    tube = sv.fit(x, sv.FusedLasso(0.8)).taut_string()
    centre = np.r_[0, x.cumsum()]
    radius = np.r_[0, np.full(29, 0.8), 0]
    assert_allclose([tube.lower, tube.centre, tube.upper], centre + np.outer([-1, 0, 1], radius))
    string = cp.Variable(31)
    length = cp.sum(cp.norm(cp.vstack([np.ones(30), cp.diff(string)]), axis=0))
    shortest = cp.Problem(cp.Minimize(length), [cp.abs(string - centre) <= radius]).solve()
    assert np.hypot(1, np.diff(tube.string)).sum() == pytest.approx(shortest, rel=1e-7)
    assert_allclose(tube.string, string.value, atol=1e-3)


def test_the_isotonic_string_is_the_greatest_convex_minorant():
    tube = sv.fit([5, 1, 3], sv.Isotonic(), weights=[1, 3, 2]).taut_string()
    assert tube.distance.tolist() == [0, 1, 4, 6]
    assert tube.upper.tolist() == tube.centre.tolist() == [0, 5, 8, 14]
    assert tube.lower.tolist() == [0, -np.inf, -np.inf, 14]
    assert tube.string.tolist() == [0, 2, 8, 14]


def test_unit_vectors_give_total_variation_over_root_two():
    unit = sv.SolarPenalty(differences(2) / 2**0.5, (-1, 1))
    assert_allclose(sv.fit([0, 3], unit).mean, [2**-0.5, 3 - 2**-0.5])
    assert sv.fit([0, 3], sv.FusedLasso(1)).mean.tolist() == [1, 2]


def test_intervals_below_zero_charge_for_decreases():
    penalty = sv.SolarPenalty(differences(2), (-1, 0))
    assert (penalty.support([0, 3]), penalty.support([3, 0])) == (0, 3)


def test_neighbouring_trend_vectors_are_obtuse():
    first, second = sv.TrendFilter(1).base(4).vectors.toarray()
    assert first @ second == pytest.approx(-2 / 3)


def test_only_a_strictly_convex_objective_has_one_minimiser():
    x, other = np.array([3, 1.5]), np.array([2, 1.16])
    fit = sv.fit(x, sv.Lasso(1)).mean
    assert fit.tolist() == [2, 0.5]
    assert abs(x - other).max() <= 1
    assert abs(other).max() == abs(fit).max()


def test_least_squares_does_not_determine_a_median_fit():
    rows = [[3, 0, 0], [1, 1, 1]]
    assert [sv.fit(x, sv.Isotonic()).mean.tolist() for x in rows] == [[1, 1, 1]] * 2
    assert np.median(rows, axis=1).tolist() == [0, 1]
