"""Naming groups from their bases."""

import math
import subprocess
import sys

import numpy as np
import pytest
from scipy import sparse
from scipy.linalg import block_diag
from scipy.stats import ortho_group

from solver.geometry.groups import reflection_group, simple_roots

# The order and the number of roots.
PUBLISHED = {
    "A1": (2, 2),
    "A2": (6, 6),
    "B2": (8, 8),
    "I2(5)": (10, 10),
    "I2(360)": (720, 720),
    "A3": (24, 12),
    "B3": (48, 18),
    "H3": (120, 30),
    "D4": (192, 24),
    "F4": (1152, 48),
    "H4": (14400, 120),
    "D5": (1920, 40),
    "B6": (46080, 72),
    "E6": (51840, 72),
    "E7": (2903040, 126),
    "A8": (362880, 72),
    "E8": (696729600, 240),
    "A1^3": (8, 6),
    "A2 x B2": (48, 14),
    "H3^2 x I2(7) x A1": (403200, 76),
}
LARGE = 100_000


def embed(vectors, extra, rng):
    padded = np.pad(vectors, [(0, 0), (0, extra)])
    return padded @ ortho_group.rvs(padded.shape[1], random_state=rng)


def differences(n, order, positions=None):
    rows = sparse.eye_array(n, format="csr")
    for k in range(order):
        if k and positions is not None:
            rows = sparse.diags_array(k / (positions[k:] - positions[:-k])) @ rows
        rows = rows[1:] - rows[:-1]
    return rows


@pytest.mark.parametrize("name", PUBLISHED)
def test_published_orders_and_root_counts(name):
    base = embed(simple_roots(name), 2, np.random.default_rng(0))
    group = reflection_group(base)
    order, root_count = PUBLISHED[name]
    assert (group.name, group.order, group.rank) == (name, order, len(base))
    assert group.log10_order == pytest.approx(math.log10(order))
    assert len(group.roots) == 2 * group.mirror_count == root_count
    np.testing.assert_allclose(np.linalg.norm(group.roots, axis=1), 1)


@pytest.mark.parametrize("name", PUBLISHED)
def test_six_decimals_of_a_base_that_is_not_simple(name):
    rng = np.random.default_rng(1)
    for extra in (2, 3, 12):
        base = simple_roots(name)
        for i, j in rng.integers(len(base), size=(30, 2)):
            base[i] -= 2 * (base[i] @ base[j]) * base[j]
            base[i] /= np.linalg.norm(base[i])
        base = np.vstack([base, -2 * base[:1], reflection_group(base).roots[::7]])
        assert reflection_group(embed(rng.permutation(base), extra, rng).round(6)).name == name


@pytest.mark.parametrize("name", ["A5", "B4", "D4", "D6", "E6", "E7", "E8", "F4", "H4"])
def test_a_simple_base_keeps_its_chamber_and_is_put_in_diagram_order(name):
    rng = np.random.default_rng(2)
    named = simple_roots(name)
    base = embed(rng.permutation(named), 0, rng)
    group = reflection_group(base)
    np.testing.assert_allclose((group.simple_roots @ base.T).max(axis=0), 1)
    np.testing.assert_allclose(-np.cos(np.pi / group.coxeter_matrix), named @ named.T, atol=1e-12)
    assert (np.diag(group.coxeter_matrix, 1)[:-1] > 2).all()


def test_every_three_roots_of_h3_generate_the_subgroup_that_closing_them_gives():
    roots = reflection_group(simple_roots("H3")).roots
    rng = np.random.default_rng(3)
    for _ in range(40):
        base = closure = rng.choice(roots, 3)
        for _ in range(4):
            images = closure - 2 * (closure @ closure.T)[..., None] * closure[:, None]
            found = np.vstack([closure, *images])
            closure = roots[(roots @ found.T).max(axis=1) > 0.999]
        assert 2 * reflection_group(base).mirror_count == len(closure)


def test_rational_angles_do_not_make_a_group_finite():
    root2 = math.sqrt(2)
    base = [[1, 0, 0], [1, 1, 0], [1 / root2, 1 - 1 / root2, math.sqrt(root2 - 1)]]
    group = reflection_group(base)
    assert (group.name, group.finite) == ("O(3)", False)
    assert group.order == group.log10_order == group.mirror_count == math.inf
    for attribute in ("roots", "simple_roots", "coxeter_matrix"):
        with pytest.raises(ValueError, match="needs a finite group"):
            getattr(group, attribute)


@pytest.mark.parametrize("degrees", [0.001, 45.001, 59.999])
def test_a_thousandth_of_a_degree_matters(degrees):
    tilted = [math.cos(math.radians(degrees)), math.sin(math.radians(degrees)), 0]
    assert reflection_group([[1, 0, 0], tilted]).name == "O(2)"
    assert reflection_group([[1, 0, 0], tilted, [0, 0, 1]]).name == "O(2) x A1"
    assert reflection_group([[1, 0, 0], tilted, [1, 0, 1], [0, 1, 0]]).name == "O(3)"


def test_the_rank_of_an_infinite_group_forgives_typed_digits():
    rng = np.random.default_rng(4)
    base = embed(rng.normal(size=(7, 4)), 3, rng).round(6)
    assert reflection_group(base).name == "O(4)"


@pytest.mark.parametrize("noise", [1e-16, 1e-14, 1e-10, 1e-7])
def test_noise_in_place_of_a_zero_adds_no_rank(noise):
    base = [[noise, 1, -1, 0], [0, 1, 1, 0], [0, 0, 1, -1], [0, 0, 0, 1]]
    assert reflection_group(base).name == "B3"


@pytest.mark.parametrize("scale", [1e-300, 1, 1e300])
def test_lengths_and_formats_do_not_matter(scale):
    base = scale * simple_roots("H3") * [[1], [-3], [0.01]]
    for form in (np.asarray, sparse.coo_matrix, sparse.csc_array):
        assert reflection_group(form(base)).name == "H3"


@pytest.mark.parametrize(
    ("base", "name", "order", "description"),
    [
        (np.empty((0, 4)), "trivial", 1, "the identity alone"),
        (np.eye(5), "A1^5", 32, "sign changes of 5 coordinates"),
        (differences(5, 1), "A4", 120, "permutations of 5 coordinates"),
        (
            sparse.vstack([differences(3, 0), differences(3, 1)]),
            "B3",
            48,
            "sign changes and permutations of 3 coordinates",
        ),
        (
            sparse.block_diag([differences(4, 1), differences(3, 1)]),
            "A3 x A2",
            144,
            "permutations within 2 components, of sizes 3 and 4",
        ),
        (
            sparse.vstack([differences(4, 1), np.ones((1, 4))]),
            "A3 x A1",
            48,
            "a product of 2 groups on orthogonal subspaces",
        ),
        (differences(4, 2), "O(2)", math.inf, "not closed within 360 mirrors"),
        (
            differences(100, 2),
            "O(98)",
            math.inf,
            "all rotations and reflections of a subspace of dimension 98",
        ),
    ],
)
def test_the_groups_of_the_named_penalties(base, name, order, description):
    group = reflection_group(base)
    assert (group.name, group.order, group.description) == (name, order, description)


@pytest.mark.parametrize("seed", range(10))
def test_a_graph_gives_one_symmetric_group_for_each_component(seed):
    rng = np.random.default_rng(seed)
    edges = [rng.choice(9, 2, replace=False) for _ in range(6)]
    labels = np.arange(9)
    for i, j in edges:
        labels[labels == labels[i]] = labels[j]
    base = np.array([np.eye(9)[j] - np.eye(9)[i] for i, j in edges])
    group = reflection_group(base)
    assert group.order == math.prod(map(math.factorial, np.bincount(labels)))
    assert reflection_group(embed(base, 0, rng)).name == group.name


@pytest.mark.parametrize(
    ("orders", "name"),
    [
        ([0], "A1^100000"),
        ([1], "A99999"),
        ([0, 1], "B100000"),
        ([2], "O(99998)"),
        ([4], "O(99996)"),
        ([2, 0], "O(100000)"),
        ([3, 1], "O(99999)"),
    ],
)
def test_large_sparse_bases(orders, name):
    positions = np.cumsum(np.random.default_rng(5).uniform(0.1, 2, LARGE))
    group = reflection_group(sparse.vstack([differences(LARGE, k, positions) for k in orders]))
    assert group.name == name
    assert name in repr(group)


@pytest.mark.parametrize(
    "base",
    [
        abs(differences(LARGE, 1)),
        sparse.vstack([differences(5000, 2), differences(5000, 3)]),
        sparse.kron(sparse.eye_array(2000), [[1, 2]]),
        sparse.hstack([np.full((LARGE, 1), 2), sparse.eye_array(LARGE)]),
    ],
)
def test_too_much_dense_work_is_refused(base):
    with pytest.raises(ValueError, match="the limit is"):
        reflection_group(base)


@pytest.mark.parametrize(
    ("vectors", "message"),
    [
        ([1, 2], "shape is"),
        (np.empty((3, 0)), "shape is"),
        ([[1, 2], [3]], "real numbers"),
        (sparse.csr_array([[1j, 0, 0]]), "real numbers"),
        ([[1, 0], [0, 0], [0, 0]], r"vectors\[1\] is 0"),
        ([[1, 0, 0], [0, 0, 0], [0, 1, 0]], r"vectors\[1\] is 0"),
        ([[1, 0], [1, math.inf]], r"vectors\[1, 1\] is inf"),
        (sparse.csr_array([[1, 0, 0], [0, 1, 0], [1, math.nan, 0]]), r"vectors\[2, 1\] is nan"),
    ],
)
def test_bad_vectors(vectors, message):
    with pytest.raises(ValueError, match=f"vectors must .*{message}"):
        reflection_group(vectors)


def test_names_of_products():
    expected = block_diag(simple_roots("I2(6)"), np.eye(2))
    np.testing.assert_array_equal(simple_roots("G2 x A1^2"), expected)


@pytest.mark.parametrize(
    "name", ["", "A0", "D3", "E9", "G22", "I2(1)", "I2(361)", "O(3)", "A2 x", "A1^0", "A1^999999"]
)
def test_bad_names(name):
    with pytest.raises(ValueError, match=r"name must be An, .* at most 100"):
        simple_roots(name)


def test_the_plane_imports_no_scipy_submodule():
    script = """
import sys
from solver.geometry.groups import reflection_group
finite, infinite = reflection_group([[1, 0], [1, 1]]), reflection_group([[1, 0], [3, 4]])
finite.roots, finite.coxeter_matrix, finite.mirror_angles, finite.word([1, 2])
for group in finite, infinite:
    group.description, group.majorizes([2, 1], [1, 1]), group.orbit([0, 0])
assert not {"scipy.sparse", "scipy.linalg", "scipy.special"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script], check=True)
