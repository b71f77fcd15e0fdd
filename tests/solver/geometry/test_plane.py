import numpy as np
import pytest
from numpy.testing import assert_allclose
from oracle import solve

import solver as sv

WINDOW = [(-9, -9), (9, -9), (9, 9), (-9, 9)]


def random_penalty(rng):
    """With parallel vectors, rays, lines, points and intervals that leave out 0."""
    count = rng.integers(1, 5)
    angles = np.radians(15 * rng.integers(24, size=count))
    vectors = rng.uniform(0.5, 2, (count, 1)) * np.column_stack([np.cos(angles), np.sin(angles)])
    shapes = np.array([(-1, 1), (-1, 0), (-np.inf, 0), (0.5, 2), (1, 1), (-np.inf, np.inf)])
    return sv.SolarPenalty(vectors.round(14), rng.choice(shapes, count, p=[0.5] + [0.1] * 5))


def area(polygon):
    x, y = np.reshape(polygon, (-1, 2)).T
    return (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2


@pytest.mark.parametrize("seed", range(60))
def test_the_minimum_norm_point_against_cvxpy_and_fit(seed):
    rng = np.random.default_rng(seed)
    penalty, x = random_penalty(rng), 3 * rng.normal(size=2)
    point = sv.descend(x, penalty, max_steps=0).target
    assert_allclose(point, solve(x, [(penalty.vectors, *penalty.intervals.T)])[0], atol=1e-5)
    assert_allclose(point, sv.fit(x, penalty).mean, atol=1e-9)


def test_the_area_of_a_zonotope_is_a_sum_of_determinants():
    hexagon = sv.SolarPenalty([[1, 0], [0, 1], [1, 2]], (-1, 1)).planar_set
    assert area(hexagon.within(WINDOW)) == pytest.approx(4 * (1 + 2 + 1))


def test_rays_reach_the_window():
    quadrant = sv.SolarPenalty(np.eye(2), (-np.inf, 0)).planar_set
    assert area(quadrant.within(WINDOW)) == pytest.approx(81)
    assert area(quadrant.subtracted_from((1, 2)).within(WINDOW)) == pytest.approx(8 * 7)
    assert np.min(quadrant.level_set(np.inf, WINDOW)) == pytest.approx(0, abs=1e-9)


def test_the_lassos_level_set_is_a_diamond():
    square = sv.SolarPenalty(np.eye(2), (-2, 2)).planar_set
    assert area(square.level_set(6, WINDOW)) == pytest.approx(2 * 3**2)


def test_a_flat_set_survives_clipping_and_no_vectors_leave_x():
    segment = sv.SolarPenalty([[1, 1]], (-1, 2)).planar_set.within(WINDOW)
    assert_allclose([np.min(segment), np.max(segment)], [-1, 2], atol=1e-8)
    assert sv.descend([3, 4], sv.SolarPenalty(np.empty((0, 2)), [])).target.tolist() == [3, 4]
