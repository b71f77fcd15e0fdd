import math
import re

import pytest

from explorer.boards.core.board import Event, Viewport
from explorer.boards.coxeter import BOARD
from explorer.boards.coxeter.state import Coxeter, update
from explorer.boards.coxeter.survey import survey
from explorer.catalogue import PENALTIES


@pytest.mark.parametrize(
    ("choice", "group", "order", "angles"),
    [
        (Coxeter("fused", 4), "A₃", "24", "60° and 90°"),
        (Coxeter("lasso", 3), "A₁³", "8", "90°"),
        (Coxeter("sparse-fused", 5), "B₅", "3,840", "45°, 60° and 90°"),
        (Coxeter("linear", 6), "O(4)", "∞", "48.2°, 80.4° and 90°"),
        (Coxeter("cubic", 3), "trivial", "1", ""),
        (Coxeter("isotonic", 100_000), "A₉₉₉₉₉", "about 2.8×10⁴⁵⁶⁵⁷³", "60° and 90°"),
        (Coxeter(named="H4"), "H₄", "14,400", "36°, 60° and 90°"),
    ],
)
def test_known_groups(choice, group, order, angles):
    facts = BOARD.picture(choice, Viewport()).facts
    assert (facts["group"], facts["order"], facts["angles"]) == (group, order, angles)


@pytest.mark.parametrize("penalty", PENALTIES)
def test_every_pair_of_mirrors_is_counted_at_every_size(penalty):
    for n in (1, 2, 3, 4, 5, 150):
        found = survey(penalty, n, "")
        assert sum(found.angles.values()) == math.comb(found.vectors, 2)
        assert f"on {n} value" in BOARD.picture(Coxeter(penalty, n), Viewport()).caption


@pytest.mark.parametrize("width", [360, 920, 8000])
@pytest.mark.parametrize(
    ("choice", "rank"),
    [(Coxeter(named="E8"), 8), (Coxeter(named="D40"), 40), (Coxeter("sparse-fused", 5000), 5000)],
)
def test_the_diagram_accounts_for_every_node(choice, rank, width):
    markup = BOARD.picture(choice, Viewport(width)).markup
    left_out = re.search(r">([\d,]+) more<", markup)
    assert markup.count("h.01") + (int(left_out[1].replace(",", "")) if left_out else 0) == rank


def test_a_long_diagram_keeps_its_label():
    assert ">4</text>" in BOARD.picture(Coxeter("sparse-fused", 5000), Viewport()).markup


def test_the_slider_is_logarithmic_and_a_key_always_moves_it():
    assert update(Coxeter(), Event("drag", "n", [(3, 0)])).n == 1000
    assert update(Coxeter(n=1), Event("drag", "n", [(0, 0), (0.1, 0)], arrow=(1, 0))).n == 2


def test_an_unknown_group_is_refused():
    with pytest.raises(ValueError, match=r"name must be .* but it is 'E9'"):
        update(Coxeter(), Event("set", fields={"named": "E9"}))


@pytest.mark.parametrize(
    ("typed", "heading"),
    [("e8", "E₈"), ("B₃ × A₂", "B₃ × A₂"), ("a1^3", "A₁³"), ("A₁¹²", "A₁¹²"), ("i_2(7)", "I₂(7)")],
)
def test_a_group_is_known_however_it_is_written(typed, heading):
    assert BOARD.picture(Coxeter(named=typed), Viewport()).facts["group"] == heading


def test_an_order_that_rounds_up_to_ten_carries():
    assert (
        BOARD.picture(Coxeter("lasso", 100_000), Viewport()).facts["order"] == "about 1.0×10³⁰¹⁰³"
    )
