import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import solver as sv

SQUARE = sv.SolarPenalty(np.eye(2), (-1, 1))


@pytest.mark.parametrize("order", ["cyclic", "greedy", "random"])
@pytest.mark.parametrize(
    "penalty", [sv.FusedLasso(0.7), sv.Isotonic(), sv.TrendFilter(1)], ids=repr
)
def test_each_step_averages_a_point_with_its_reflection(penalty, order):
    x = np.random.default_rng(1).normal(size=6)
    path = sv.descend(x, penalty, order=order)
    before, share = path.points[:-1], path.weights[:, None]
    normals = penalty.base(6).vectors.toarray()[path.indices]
    mirrored = before - 2 * np.sum(before * normals, axis=1, keepdims=True) * normals
    assert_allclose(path.reflections, mirrored, atol=1e-12)
    assert_allclose(path.points[1:], (1 - share) * before + share * mirrored, atol=1e-12)
    assert 0 < path.weights.min() <= path.weights.max() <= 0.5
    assert path.converged
    assert_allclose(path.points[[0, -1]], [x, sv.fit(x, penalty).mean], atol=1e-8)


def test_a_step_changes_one_coefficient_even_where_the_base_is_dependent():
    penalty = sv.SolarPenalty([[1, 0], [0, 1], [2**-0.5, 2**-0.5]], (-1, 1))
    path = sv.descend([3, 0], penalty, order=[0])
    assert path.points.tolist() == [[3, 0], [2, 0]]
    assert path.stopped_short.tolist() == [True]
    assert not path.converged


def test_a_point_on_the_mirror_stays_with_no_weight():
    assert sv.descend([3, 0], SQUARE, order=[1]).weights.tolist() == [0]


def test_the_start_has_each_coefficient_as_near_zero_as_it_can_be():
    penalty = sv.SolarPenalty(np.eye(2), [(1, np.inf), (-np.inf, np.inf)])
    assert sv.descend([5, 2], penalty).points.tolist() == [[4, 2], [0, 2], [0, 0]]


def test_close_mirrors_are_slow_and_a_short_path_says_so():
    angle = np.radians(1)
    wedge = sv.SolarPenalty([[1, 0], [np.cos(angle), np.sin(angle)]], (-np.inf, np.inf))
    path = sv.descend([0, 1], wedge)
    assert path.converged
    # Each step after the first shrinks the point by cos(angle).
    assert len(path.weights) == pytest.approx(np.log(1e-9) / np.log(np.cos(angle)), abs=2)
    assert not sv.descend([0, 1], wedge, max_steps=1000).converged


def test_a_random_order_depends_on_its_seed_alone():
    x, penalty = [5, 1, 4, 0], sv.Isotonic()
    first, again, other = (sv.descend(x, penalty, None, "random", seed=s) for s in (1, 1, 2))
    assert_array_equal(first.points, again.points)
    assert first.indices.tolist() != other.indices.tolist()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"start": [9, 0]}, "start must lie in x - Z, but it is 5 away"),
        ({"start": [1, 2, 3]}, "start must be a vector of length 2"),
        ({"order": "best"}, "order must be"),
        ({"order": [2]}, "order must list vectors from 0 to 1"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        sv.descend([3, 0], SQUARE, **options)


def test_any_feasible_start_is_accepted_however_small_the_data_or_an_interval():
    rng = np.random.default_rng(0)
    lowers, uppers = [-np.inf, -2, -1e-9, -1e-300, 0, 0.5], [1e-12, 0.5, 3, np.inf]
    for _ in range(300):
        angles = rng.integers(0, 24, rng.integers(1, 9)) * np.pi / 12
        intervals = np.sort([rng.choice(ends, angles.size) for ends in (lowers, uppers)], axis=0)
        penalty = sv.SolarPenalty(np.c_[np.cos(angles), np.sin(angles)], intervals.T)
        x, wish = rng.normal(size=(2, 2)) * rng.choice([1, 1e-9], (2, 1))
        start = penalty.planar_set.subtracted_from(x).nearest(wish)
        first = sv.descend(x, penalty, start, max_steps=1).points[0]
        assert first == pytest.approx(start, abs=1e-10)


def test_a_start_that_needs_too_large_a_dense_solve_is_refused():
    x = np.zeros(2000)
    with pytest.raises(sv.RefusalError, match=r"placing start .* the limit is 1,000,000"):
        sv.descend(x, sv.FusedLasso(1), start=x)
