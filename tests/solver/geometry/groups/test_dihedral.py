"""Groups in the plane."""

import math

import numpy as np
import pytest

from solver.geometry.groups import reflection_group


def unit(degrees):
    angles = np.radians(degrees)
    return np.stack([np.cos(angles), np.sin(angles)], axis=-1)


@pytest.mark.parametrize(
    ("degrees", "name", "description"),
    [
        ([10, 190], "A1", "a single reflection"),
        ([10, 100], "A1^2", "reflections in 2 perpendicular mirrors"),
        ([0, 60], "I2(3)", "symmetries of an equilateral triangle"),
        ([0, 45], "I2(4)", "symmetries of a square"),
        ([0, 45, 60], "I2(12)", "symmetries of a regular polygon with 12 sides"),
        ([0, 0.001], "O(2)", "not closed within 360 mirrors"),
        ([0, 45.001], "O(2)", "not closed within 360 mirrors"),
        ([0, 180 / 361], "O(2)", "not closed within 360 mirrors"),
        ([0, 180 / 19, 180 / 20], "O(2)", "not closed within 360 mirrors"),
        ([0, math.degrees(1)], "O(2)", "not closed within 360 mirrors"),
    ],
)
def test_names(degrees, name, description):
    group = reflection_group(unit(degrees))
    assert (group.name, group.description) == (name, description)


def test_every_polygon_typed_to_six_decimals():
    rng = np.random.default_rng(0)
    for m in range(3, 361):
        degrees = rng.uniform(0, 360) + np.array([0, 1, rng.integers(m)]) * 180 / m
        assert reflection_group(unit(degrees).round(6)).order == 2 * m


@pytest.mark.parametrize(
    ("normals", "mirrors"),
    [([], []), ([20], [110]), ([90, 45], [0, 45, 90, 135]), ([30, 150], [0, 60, 120])],
)
def test_mirror_angles(normals, mirrors):
    angles = reflection_group(unit(normals)).mirror_angles
    np.testing.assert_allclose(np.degrees(angles), mirrors, atol=1e-12)


@pytest.mark.parametrize("degrees", [[10, 154], [154, 10], [0, 90], [90, 0]])
def test_a_simple_base_keeps_its_chamber(degrees):
    base = unit(degrees)
    np.testing.assert_allclose((reflection_group(base).simple_roots @ base.T).max(axis=0), 1)


@pytest.mark.parametrize("x", [unit(17), unit(0), unit(-36)])
def test_orbits_run_counter_clockwise(x):
    orbit = reflection_group(unit([90, 54])).orbit(x) @ [1, 1j]
    turns = np.angle(np.roll(orbit, -1) / orbit)
    assert (turns > 0).all()
    assert turns.sum() == pytest.approx(2 * np.pi)


@pytest.mark.parametrize("degrees", [[30], [0, 144], [5, 77, 77], [0, 45, 60], [0, 100, 40]])
def test_words_are_the_shortest_that_reach_a_point(degrees):
    base = unit(degrees)
    group = reflection_group(base)
    mirrors = np.eye(2) - 2 * base[:, :, None] * base[:, None, :]
    for x in unit([*range(7, 360, 31), *np.degrees(group.mirror_angles)]):
        word, point = group.word(x), group.representative(x)
        reached = point[np.newaxis]
        for index in word:
            assert np.linalg.norm(reached - x, axis=1).min() > 1e-9
            reached = np.concatenate(reached @ mirrors)
            point = mirrors[index] @ point
        np.testing.assert_allclose(point, x, atol=1e-12)
    assert group.word([0, 0]) == []


@pytest.mark.parametrize("base", [np.eye(3), [[1, 0], [3, 4]]])
def test_angles_and_words_need_a_finite_group_in_the_plane(base):
    group = reflection_group(base)
    with pytest.raises(ValueError, match="mirror_angles needs a finite group in the plane"):
        _ = group.mirror_angles
    with pytest.raises(ValueError, match="word needs a finite group in the plane"):
        group.word([1, 2])
