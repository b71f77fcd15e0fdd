import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import solver as sv
from explorer.boards.core.board import Event, Viewport
from explorer.boards.core.codec import build
from explorer.boards.robin_hood import BOARD
from explorer.boards.robin_hood.descent import descent_of, sentences
from explorer.boards.robin_hood.lorenz import lorenz_curve
from explorer.boards.robin_hood.state import PRESETS, SUM_ZERO, RobinHood, update


def test_the_opening_bars_take_three_transfers():
    facts = BOARD.picture(RobinHood(), Viewport()).facts
    assert facts == {"steps": 3, "bars": 3, "start": "(1, 3, 9)", "end": "(3.5, 3.5, 6)"}
    second = list(sentences(descent_of(RobinHood())))[1]
    assert second == "Step 2: swap, then average as far as λ allows. Bar 3 gives 3 to bar 2."


@pytest.mark.parametrize("name", PRESETS)
def test_each_preset_reaches_the_fused_lasso(name):
    bars = build(RobinHood, PRESETS[name])
    path = descent_of(bars)
    assert path.converged
    assert path.target == pytest.approx(sv.fit(bars.values, sv.FusedLasso(bars.lam)).mean)


@pytest.mark.parametrize("seed", range(20))
def test_reflections_swap_neighbours_and_transfers_raise_the_lorenz_curve(seed):
    rng = np.random.default_rng(seed)
    values = rng.uniform(0, 10, 3 if seed % 2 else rng.integers(2, 17))
    path = descent_of(RobinHood(tuple(values.tolist()), rng.uniform(0.5, 8), "random", seed))
    assert path.points[0] == pytest.approx(values)
    steps = zip(itertools.pairwise(path.points), path.indices, path.reflections, strict=True)
    for (before, after), i, image in steps:
        assert image == pytest.approx([*before[:i], before[i + 1], before[i], *before[i + 2 :]])
        assert (after[i] - before[i]) * (before[i + 1] - before[i]) > 0
        assert (lorenz_curve(after) >= lorenz_curve(before) - 1e-12).all()


def test_a_lorenz_curve_sums_the_poorest_first():
    assert lorenz_curve(np.array([3.0, 1.0])).tolist() == [[0, 0], [0.5, 0.25], [1, 1]]


@pytest.mark.parametrize(
    "fields",
    [
        {"values": (0, 0, 0, 0)},
        *({"values": (v,) * n} for v in (4, 5, 0.1) for n in (3, 7)),
        {"lam": 0},
    ],
)
def test_bars_that_cannot_move_say_so(fields):
    assert "Nothing can pass" in BOARD.picture(build(RobinHood, fields), Viewport()).caption


def test_drags_move_bars_and_keep_them_on_the_axis():
    def drag(target, *points):
        return update(RobinHood(), Event("drag", target, list(points))).values

    assert drag("bar2", (2, 3), (2.7, 6.04)) == (1, 6, 9)
    assert drag("bars", (0.8, 12), (2.1, -1)) == (10, 0, 9)
    assert drag("x", tuple(SUM_ZERO @ [9, 3, 1])) == (9, 3, 1)
    assert drag("x", (0, 50)) == (1.5, 1.5, 10)


def test_the_last_two_bars_stay():
    two = update(RobinHood(), Event("delete", "bar2"))
    assert two.values == (1, 9)
    with pytest.raises(ValueError, match="two bars"):
        update(two, Event("delete", "bar1"))


@given(
    st.tuples(*[st.floats(0, 1000)] * 3), st.tuples(*[st.floats(-2000, 2000)] * 2), st.booleans()
)
def test_dragging_the_point_keeps_the_total(values, point, free):
    moved = update(RobinHood(values), Event("drag", "x", [point], free=free))
    assert sum(moved.values) == pytest.approx(sum(values), abs=1e-8)


@pytest.mark.parametrize("bars", [RobinHood((100, 100, 100.1, 100)), RobinHood(lam=1e-4)])
def test_a_short_way_is_still_walked(bars):
    path = descent_of(bars)
    way = np.linalg.norm(path.points[0] - path.target)
    assert np.linalg.norm(path.points[-1] - path.target) <= 0.01 * way
    assert "Nothing can pass" not in BOARD.picture(bars, Viewport()).caption
