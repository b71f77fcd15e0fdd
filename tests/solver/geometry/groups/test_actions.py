"""Orbits, chambers and majorization, against the group's matrices listed by brute force."""

import math

import numpy as np
import pytest
from scipy import sparse
from scipy.linalg import block_diag
from scipy.optimize import linprog
from scipy.spatial.distance import cdist
from scipy.stats import ortho_group

from solver.geometry.groups import reflection_group, simple_roots

BASES = {
    "trivial": np.empty((0, 3)),
    "one mirror in the plane": np.array([[1.0, 2]]),
    "I2(5)": simple_roots("I2(5)"),
    "H3": simple_roots("H3"),
    "D4": simple_roots("D4"),
    "tilted product": simple_roots("B2 x A1 x A1")[:3] @ ortho_group.rvs(4, random_state=0),
    "graph": np.array([[1.0, 0, -1, 0, 0], [0, 0, 2, 0, -2], [0, 1, 0, -1, 0]]),
    "signed graph": np.array([[1.0, 0, 0, -1, 0], [0, 0, 0, 3, 0], [0, 1, -1, 0, 0]]),
    "chain and constants": np.array([[1.0, -1, 0], [0, 1, -1], [1, 1, 1]]),
}


def reflection(root):
    return np.eye(len(root)) - 2 * np.outer(root, root) / (root @ root)


def elements(base):
    found = np.eye(base.shape[1])[np.newaxis]
    while True:
        grown = distinct(np.concatenate([found, *(found @ reflection(root) for root in base)]))
        if len(grown) == len(found):
            return found
        found = grown


def distinct(items):
    flat = items.reshape(len(items), -1)
    return items[~np.tril(cdist(flat, flat) < 1e-9, -1).any(axis=1)]


def in_hull(points, y):
    equations = np.vstack([points.T, np.ones(len(points))])
    return linprog(np.zeros(len(points)), A_eq=equations, b_eq=[*y, 1]).success


@pytest.fixture(scope="module", params=BASES)
def case(request):
    base = BASES[request.param]
    return reflection_group(base), elements(base)


def test_orbits_on_and_off_the_mirrors(case):
    group, matrices = case
    assert group.order == len(matrices)
    rng = np.random.default_rng(0)
    points = [rng.normal(size=group.dimension), *rng.integers(-1, 2, (4, group.dimension))]
    for x in [*points, *group.simple_roots, np.zeros(group.dimension)]:
        orbit, expected = group.orbit(x), distinct(matrices @ x)
        assert orbit.shape == expected.shape
        assert cdist(expected, orbit).min(axis=1).max() < 1e-12


def test_an_orbit_has_one_representative_in_the_chamber(case):
    group, matrices = case
    orbit = matrices @ np.random.default_rng(1).normal(size=group.dimension)
    (expected,) = orbit[(orbit @ group.simple_roots.T >= 0).all(axis=1)]
    for x in orbit:
        np.testing.assert_allclose(group.representative(x), expected, atol=1e-12)


def test_majorization_against_a_linear_programme(case):
    group, matrices = case
    rng = np.random.default_rng(2)
    x = rng.normal(size=group.dimension)
    orbit = matrices @ x
    centre = orbit.mean(axis=0)
    assert all(group.majorizes(x, y) for y in orbit[:20])
    assert not group.majorizes(x, 1.000001 * x)
    for _ in range(15):
        inside = rng.dirichlet(np.ones(2)) @ rng.choice(orbit, 2)
        y = centre + rng.uniform(0.8, 1.6) * (inside - centre)
        expected = in_hull(orbit, y)
        for scale in (1e-200, 1, 1e200):
            assert group.majorizes(scale * x, scale * y) == expected


def test_classical_majorization_of_many_points():
    n = 100_000
    group = reflection_group(sparse.eye_array(n - 1, n, k=1) - sparse.eye_array(n - 1, n))
    x = np.random.default_rng(3).normal(size=n)
    averaged = np.repeat(x.reshape(-1, 2).mean(axis=1), 2)
    np.testing.assert_array_equal(group.representative(x), np.sort(x)[::-1])
    assert group.majorizes(x, averaged)
    assert not group.majorizes(averaged, x)
    assert not group.majorizes(x, averaged - 1e-6)
    assert group.orbit(np.ones(n)).shape == (1, n)


@pytest.mark.parametrize(("name", "orbit_size"), [("H4", 120), ("A1^4", 2), ("I2(7) x A2", 14)])
def test_a_typed_base_majorizes_its_own_reflections(name, orbit_size):
    base = (simple_roots(name) @ ortho_group.rvs(4, random_state=4)).round(6)
    group, x = reflection_group(base), np.array([1.0, 2, 3, 4])
    assert all(group.majorizes(x, reflection(root) @ x) for root in base)
    assert not group.majorizes(x, 1.001 * x)
    assert len(group.orbit(base[0])) == orbit_size


def test_trend_filtering_keeps_the_line_and_shrinks_the_rest():
    t = np.arange(30.0)
    group = reflection_group(np.diff(np.eye(30), 2, axis=0))
    x, y = np.random.default_rng(5).normal(size=(2, 30))
    line, other_line = (np.polyval(np.polyfit(t, z, 1), t) for z in (x, y))
    turned = (y - other_line) * np.linalg.norm(x - line) / np.linalg.norm(y - other_line)
    assert group.majorizes(x, line + turned)
    assert not group.majorizes(x, line + 1.000001 * turned)
    assert not group.majorizes(x, line + 1e-6)
    np.testing.assert_allclose(group.representative(line + turned), group.representative(x))
    np.testing.assert_allclose(group.orbit(line), [line])


def test_a_product_of_finite_and_infinite_groups():
    group = reflection_group(block_diag([[1, 0], [3, 4]], [[1, -1]]))
    assert group.name == "O(2) x A1"
    assert "not closed within 360 mirrors" in group.description
    assert group.majorizes([3, 4, 0, 2], [-5, 0, 1, 1])
    assert not group.majorizes([3, 4, 1, 1], [0, 0, 0, 2])
    assert sorted(group.orbit([0, 0, 1, 2]).tolist()) == [[0, 0, 1, 2], [0, 0, 2, 1]]
    with pytest.raises(ValueError, match="is infinite"):
        group.orbit([1, 0, 0, 0])


def test_orbits_are_refused_by_their_true_size():
    e8 = reflection_group(simple_roots("E8"))
    sizes = [len(e8.orbit(weight)) for weight in np.linalg.inv(e8.simple_roots).T[[0, 6, 7]]]
    assert sizes == [2160, 240, 17280]
    with pytest.raises(ValueError, match="696,729,600 points; the limit is 1,000,000"):
        e8.orbit(np.linalg.solve(e8.simple_roots, np.ones(8)))

    lasso, index = reflection_group(sparse.eye_array(100_000)), np.arange(100_000)
    assert len(lasso.orbit(index < 3)) == 8
    with pytest.raises(ValueError, match="entries; the limit is"):
        lasso.orbit(index < 10)
    with pytest.raises(ValueError, match=r"about 10\^30103 points"):
        lasso.orbit(index + 1)
    with pytest.raises(ValueError, match=r"roots needs .* the limit is"):
        _ = lasso.roots


def test_bad_points():
    group = reflection_group(np.eye(3))
    with pytest.raises(ValueError, match="y must be a vector of length 3"):
        group.majorizes([1, 2, 3], [1, 2])
    with pytest.raises(ValueError, match="x must be finite"):
        group.orbit([1, 2, math.nan])
