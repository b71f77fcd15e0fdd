"""The presets, the degenerate cases and what the picture says of them."""

import math
from xml.etree import ElementTree

import numpy as np
import pytest

import solver as sv
from explorer.boards.core.board import Viewport
from explorer.boards.core.codec import build, decode, encode
from explorer.boards.plane import BOARD
from explorer.boards.plane.geometry import geometry_of
from explorer.boards.plane.presets import PRESETS
from explorer.boards.plane.state import Plane
from explorer.charts.convergence import convergence_chart
from explorer.drawing.palette import colours

INF = math.inf
SIN, COS = math.sin(math.radians(0.5)), math.cos(math.radians(0.5))
LAYERS = dict.fromkeys(["contours", "orbitopes", "contest", "words"], True)
VIEWPORTS = [
    Viewport(hover=("chambers", 2, -1)),
    Viewport(360, 420, 14),
    Viewport(1000, 430, 24, controls=False),
]

# The group's order, and the fit worked out by hand.
EXPECTED = {
    "Two mirrors at 45°": (8, (0, 2.5 - math.sqrt(2))),
    "Lasso": (4, (1.6, 0)),
    "Nonnegative": (4, (0, 2)),
    "Fused lasso": (2, (1, 1.8)),
    "Isotonic": (2, (1.7, 1.7)),
    "Nearly isotonic": (2, (1.8, 0.4)),
    "Sparse fused lasso": (8, (1.55, 1.55)),
    "Hexagon of three vectors": (6, np.multiply(1.45 * 3**0.5 + 0.95 - 3**0.5, (3**0.5 / 2, 0.5))),
    "Slow narrow wedge": (24, (0, 0)),
    "An angle that never closes": (INF, (0, 2.5 - 1.5 * math.sin(1))),
}
NAMED = {
    "Lasso": sv.Lasso(1),
    "Nonnegative": sv.Nonnegative(),
    "Fused lasso": sv.FusedLasso(1),
    "Isotonic": sv.Isotonic(),
    "Nearly isotonic": sv.NearlyIsotonic(1),
    "Sparse fused lasso": sv.FusedLasso(1) + sv.Lasso(1),
}
DEGENERATE = {
    "no vector": ([], 1, (-0.5, 2.5)),
    "one vector": ([(90, -1, 1)], 2, (-0.5, 1.5)),
    "parallel": ([(90, -1, 1), (90, -0.5, 0.5)], 2, (-0.5, 1)),
    "opposite": ([(90, 0, 1), (270, -0.5, 0)], 2, (-0.5, 1)),
    "nearly equal": ([(90, -1, 1), (90.001, -1, 1)], INF, (-0.5, 0.5)),
    "x inside Z": ([(0, -3, 3), (90, -3, 3)], 4, (0, 0)),
    "an interval without 0": ([(0, 1, 2)], 2, (-1.5, 2.5)),
    "a point for an interval": ([(0, 1, 1)], 2, (-1.5, 2.5)),
    "the whole plane": ([(0, -INF, INF), (90, -INF, INF)], 4, (0, 0)),
    "hundreds of mirrors": (
        [(0, -2, 2), (0.5, -2, 2)],
        720,
        np.multiply(2.5 * COS - 1.5 * SIN, (-SIN, COS)),
    ),
}


def picture(viewport=VIEWPORTS[0], **fields):
    return BOARD.picture(build(Plane, fields), viewport)


def texts(markup):
    return [element.text for element in ElementTree.fromstring(markup).findall(".//{*}text")]


def test_it_opens_on_eight_chambers_and_five_steps_of_which_one_stops_short():
    opening = picture()
    assert (opening.facts["chambers"], opening.steps) == (8, 5)
    assert geometry_of(Plane()).path.stopped_short.sum() == 1
    assert "5 steps, 1 stopped short" in opening.caption
    assert sum("stops it at weight" in words for words in texts(opening.markup)) == 1
    assert build(Plane, PRESETS["Two mirrors at 45°"]) == Plane()


@pytest.mark.parametrize("name", PRESETS)
def test_each_preset_has_its_group_and_its_fit(name):
    plane, (order, fit) = build(Plane, PRESETS[name]), EXPECTED[name]
    geometry = geometry_of(plane)
    assert geometry.group.order == order
    assert geometry.nearest == pytest.approx(fit, abs=1e-8)
    assert geometry.path.converged
    assert decode(Plane, encode(plane)) == (plane, "")


@pytest.mark.parametrize("name", NAMED)
def test_a_named_preset_is_that_penalty(name):
    support = geometry_of(build(Plane, PRESETS[name])).support
    for angle in np.arange(0.1, 6.3, 0.3):
        theta = math.cos(angle), math.sin(angle)
        assert support.support(*theta) == pytest.approx(NAMED[name].support(theta), abs=1e-8)


@pytest.mark.parametrize("name", DEGENERATE)
def test_a_degenerate_base_has_its_group_and_its_fit(name):
    vectors, order, fit = DEGENERATE[name]
    geometry = geometry_of(build(Plane, {"vectors": vectors}))
    assert geometry.group.order == order
    assert geometry.nearest == pytest.approx(fit, abs=1e-4)


@pytest.mark.parametrize("viewport", VIEWPORTS)
def test_every_layer_draws_in_every_case(viewport):
    for fields in [*PRESETS.values(), *({"vectors": case[0]} for case in DEGENERATE.values())]:
        markup = picture(viewport, **fields, **LAYERS, skew=0.5).markup
        assert {"x", "U(x)"} <= set(texts(markup))
        assert "nan" not in markup


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"x": (0.5, 0.5)}, "x lies in Z"),
        ({"vectors": []}, "needs no step"),
        ({"vectors": [(0, -INF, INF), (1, -INF, INF)]}, "cut short after 300 steps"),
        ({"order": "picked", "picks": [1]}, "After 1 step of your choosing"),
        ({"contest": True}, "all three land there"),
        ({"contest": True, "skew": 0.6}, "has walked"),
        ({**PRESETS["Lasso"], "x": (3, 3), "contest": True, "skew": 0.2}, "a corner holds it"),
    ],
)
def test_the_caption_follows_the_state(fields, words):
    assert words in picture(**fields).caption


def test_the_formula_names_prices_and_constraints():
    formula = picture(vectors=[(0, -2, 2), (90, -INF, 0)]).formula
    assert formula == "penalty(θ) = {support:2}|⟨{base:r₁}, θ⟩|  where ⟨{base:r₂}, θ⟩ ≥ 0"


def test_hovering_spells_each_chamber_of_a_square_once():
    words = []
    for angle in np.radians(np.arange(22.5, 360, 45)):
        viewport = Viewport(hover=("chambers", 2.6 * math.cos(angle), 2.6 * math.sin(angle)))
        words += [
            w for w in texts(picture(viewport, words=True).markup) if w[:2] in ("S₁", "S₂", "id")
        ]
    assert len(set(words)) == 8
    assert sorted(word.count("S") for word in words) == [0, 1, 1, 2, 2, 3, 3, 4]


def test_the_heading_is_drawn_over_the_moving_mirror():
    markup = picture().markup
    assert markup.rindex("<animate") < markup.index(">Group I₂(4), order 8<")


def test_the_chart_shows_the_distance_left_after_each_step():
    distances = convergence_chart(geometry_of(Plane()).path, colours(False))["data"][0]["y"]
    assert len(distances) == 6
    assert (distances[0], distances[-1]) == (pytest.approx(1.5), 0)
