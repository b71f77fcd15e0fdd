"""What the plane teaches, asserted on seeded random states."""

import itertools
import math

import numpy as np
import pytest
from orbits import distance_to_hull, orbit
from scipy.optimize import lsq_linear

from explorer.boards.core.codec import build
from explorer.boards.plane.captions import SAME_POINT
from explorer.boards.plane.contest import gauges, hold_contest
from explorer.boards.plane.geometry import geometry_of
from explorer.boards.plane.state import Plane

pytestmark = pytest.mark.parametrize("seed", range(40))


def random_plane(seed):
    """Every fifth has angles that never close. Intervals may be rays, and need not hold 0."""
    rng = np.random.default_rng(seed)
    mirrors, count = rng.integers(1, 13), rng.integers(1, 5)
    angles = rng.integers(0, 2 * mirrors, count) * 180 / mirrors + rng.uniform(0, 90)
    ends = np.sort(rng.uniform(-1.2, 1.2, (count, 2)))
    ends = np.where(rng.random((count, 2)) < 0.08, [-np.inf, np.inf], ends)
    if seed % 5 == 0:
        angles = rng.uniform(0, 360, count)
    fields = {
        "vectors": np.column_stack([angles, ends]).tolist(),
        "x": rng.uniform(-4, 4, 2).tolist(),
        "start": rng.uniform(-4, 4, 2).tolist(),
        "order": ["cyclic", "greedy", "random"][seed % 3],
        "seed": seed,
    }
    return build(Plane, fields)


def nearest_feasible(plane, point):
    units = np.array([vector.unit for vector in plane.vectors]).T
    bounds = np.array(plane.vectors)[:, 1:].T
    alpha = lsq_linear(units, np.subtract(plane.x, point), bounds, "bvls", tol=1e-14).x
    return plane.x - units @ alpha


def test_the_fit_is_the_nearest_point_and_the_path_stays_feasible(seed):
    plane = random_plane(seed)
    geometry = geometry_of(plane)
    assert geometry.nearest == pytest.approx(nearest_feasible(plane, (0, 0)), abs=1e-7)
    assert geometry.path.points[0] == pytest.approx(nearest_feasible(plane, plane.start), abs=1e-6)
    for point in geometry.path.points[:10]:
        assert point == pytest.approx(nearest_feasible(plane, point), abs=1e-7)


def test_each_step_averages_a_point_with_its_mirror_image(seed):
    plane = random_plane(seed)
    path = geometry_of(plane).path
    units = np.array([vector.unit for vector in plane.vectors])[path.indices]
    before, weights = path.points[:-1], path.weights[:, None]
    images = before - 2 * np.vecdot(before, units)[:, None] * units
    assert path.points[1:] == pytest.approx((1 - weights) * before + weights * images, abs=1e-9)
    assert ((weights > 0) & (weights <= 0.5)).all()


def test_orbitopes_nest_and_hold_the_fit_from_any_start(seed):
    plane = random_plane(seed)
    geometry = geometry_of(plane)
    points = [*geometry.path.points[:5], geometry.nearest]
    for outer, inner in itertools.pairwise(points):
        if geometry.group.finite:
            corners = orbit(outer, [vector.unit for vector in plane.vectors])
            assert distance_to_hull(inner, corners) < 1e-7
        else:
            assert math.hypot(*inner) <= math.hypot(*outer) + 1e-9


def test_the_contestants_are_invariant_and_convex(seed):
    plane = random_plane(seed)
    group = geometry_of(plane).group
    a, b = np.random.default_rng(seed).normal(size=(2, 200, 2)) @ [1, 1j]

    def values(points, skew=0):
        return gauges(group, np.stack([points, points]), skew)

    for vector in plane.vectors:
        images = -(complex(*vector.unit) ** 2) * a.conj()
        assert values(images) == pytest.approx(values(a), rel=1e-9)
    for skew in (0, 1):
        assert (values(a + b, skew) <= values(a, skew) + values(b, skew) + 1e-12).all()


def test_invariant_objectives_land_on_the_fit(seed):
    geometry = geometry_of(random_plane(seed))
    for contestant in hold_contest(geometry.group, geometry.feasible, 0):
        assert math.dist(contestant.minimiser, geometry.nearest) < SAME_POINT


def test_no_feasible_point_beats_the_skewed_minimiser(seed):
    plane = random_plane(seed)
    geometry = geometry_of(plane)
    best = hold_contest(geometry.group, geometry.feasible, 0.8)[0].minimiser
    assert best == pytest.approx(nearest_feasible(plane, best), abs=1e-6)
    nearby = best + np.random.default_rng(seed).normal(size=(30, 2)) * 0.3
    rivals = np.array([best, *(nearest_feasible(plane, point) for point in nearby)]) @ [1, 1j]
    values = gauges(geometry.group, np.stack([rivals, rivals]), 0.8)[0]
    assert values[0] <= values.min() + 1e-4
