import math

import numpy as np
import pytest
from orbits import distance_to_hull, orbit

import solver as sv
from explorer.boards.core.board import Event, Viewport
from explorer.boards.core.codec import build
from explorer.boards.space import BOARD
from explorer.boards.space.bases import BASES
from explorer.boards.space.geometry import geometry_of, orbitope, orbitopes_along
from explorer.boards.space.state import Space, update

GROUPS = {
    "lasso": ("A1^3", 3),
    "fused": ("A2", 3),
    "sparse-fused": ("B3", 9),
    "trend": ("A1", 1),
    "A3": ("A3", 6),
    "B3": ("B3", 9),
    "H3": ("H3", 15),
    "endless": ("O(3)", 3),
}
NAMED = {
    "lasso": sv.Lasso(0.9),
    "fused": sv.FusedLasso(0.9),
    "sparse-fused": sv.FusedLasso(0.9) + sv.Lasso(0.9),
    "trend": sv.TrendFilter(0.9),
}


def typed(*vectors, **fields):
    return build(Space, {"base": "typed", "vectors": vectors, **fields})


@pytest.mark.parametrize("base", BASES)
def test_each_base_has_its_group_and_one_circle_for_each_mirror(base):
    geometry = geometry_of(Space(base))
    (circles,) = (shape.solid.edges for shape in geometry.shapes if shape.colour == "muted")
    assert (geometry.group.name, len(circles) / 48) == GROUPS[base]
    assert geometry.path.converged


@pytest.mark.parametrize("base", NAMED)
def test_a_named_base_gives_that_penalty_s_fit(base):
    assert geometry_of(Space(base)).path.target == pytest.approx(
        sv.fit(Space().x, NAMED[base]).mean
    )


def test_the_endless_base_meets_pairwise_at_45_degrees():
    rows = Space("endless").rows
    assert rows @ rows.T == pytest.approx(np.where(np.eye(3), 1, math.cos(math.pi / 4)))


@pytest.mark.parametrize("base", [base for base in BASES if base != "endless"])
def test_the_fit_lies_in_the_orbitope_of_each_point_on_the_way(base):
    rng = np.random.default_rng(len(base))
    space = Space(base, x=tuple(rng.uniform(-3, 3, 3).tolist()), lam=rng.uniform(0.3, 2))
    path = geometry_of(space).path
    for point in path.points[:4]:
        assert distance_to_hull(path.target, orbit(point, space.rows)) < 1e-7


@pytest.mark.parametrize(("base", "edges"), [("lasso", 12), ("A3", 36), ("B3", 72), ("H3", 180)])
def test_a_generic_orbitope_has_three_edges_at_each_corner(base, edges):
    space = Space(base)
    assert len(orbitope(geometry_of(space).group, space.rows, np.array(space.x)).edges) == edges


@pytest.mark.parametrize(("third", "heights"), [((), {3}), (((0, 0, 1),), {-3, 3})])
def test_mirrors_that_never_close_give_a_disc_or_a_cylinder(third, heights):
    space = typed((1, 0, 0), (1, 2, 0), *third)
    corners = orbitope(geometry_of(space).group, space.rows, np.array([0, 2.0, 3])).corners
    assert np.hypot(*corners.T[:2]) == pytest.approx(2)
    assert set(corners[:, 2].round(9)) == heights


@pytest.mark.parametrize(
    "space",
    [
        typed(),
        typed((1, 0, 0), (-2, 0, 0)),
        typed((1, 0, 0), (1, 1e-4, 0)),
        typed((1, 0, 0), (math.cos(math.pi / 300), math.sin(math.pi / 300), 0)),
        Space(x=(0, 0, 0)),
        Space("endless", x=(0, 0, 0), lam=0),
        Space("fused", x=(1, 1, 1), lam=50, mirrors=True),
    ],
)
def test_degenerate_settings_draw(space):
    picture = BOARD.picture(space, Viewport())
    assert "nan" not in picture.markup
    assert len(orbitopes_along(space)) == picture.facts["steps"]


def test_a_zero_vector_is_refused():
    with pytest.raises(ValueError, match="needs a length"):
        typed((0, 0, 0))


def test_dragging_the_flat_picture_turns_it():
    assert update(Space(), Event("drag", "camera", [(50, 100), (80, 0)])).camera == (355, 90)
