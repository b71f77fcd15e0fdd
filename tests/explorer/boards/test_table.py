from xml.etree import ElementTree

import cvxpy as cp
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.boards.core.board import Event, Viewport
from explorer.boards.core.codec import build, decode, encode
from explorer.boards.table import BOARD
from explorer.boards.table.cells import cells_of
from explorer.boards.table.fitted import fitted_table
from explorer.boards.table.presets import PRESETS
from explorer.boards.table.state import ESTIMATORS, TableState

CORNER = build(TableState, PRESETS["Four cells, four answers"])
ESOPH = build(TableState, PRESETS["Oesophageal cancer"])


@st.composite
def grids(draw):
    """With weights, and empty cells anywhere."""
    rows, columns = draw(st.integers(1, 4)), draw(st.integers(1, 4))
    cell = st.tuples(st.integers(0, rows - 1), st.integers(0, columns - 1))
    edit = st.tuples(cell, st.integers(0, 20), st.sampled_from([0, 0, 0.5, 3]))
    edits = [(*at, value, weight) for at, value, weight in draw(st.lists(edit, max_size=8))]
    fields = {
        "rows": rows,
        "columns": columns,
        "seed": draw(st.integers(0, 99)),
        "edits": [*edits, (*draw(cell), 7, 1)],
        "cell": draw(cell),
        "estimator": draw(st.sampled_from(list(ESTIMATORS))),
    }
    return build(TableState, fields)


@settings(max_examples=300)
@given(grids())
def test_the_outlined_cells_average_to_the_value_on_show(grid):
    fitted = fitted_table(grid)
    values, weights, chosen = fitted.cells.values, fitted.cells.weights, fitted.cells.chosen
    if grid.estimator == "least-squares" and not weights[chosen]:
        assert "Any value that keeps the order" in BOARD.picture(grid, Viewport()).caption
        return
    regions = [region & (weights > 0) for region in fitted.regions.values()]
    means = [np.average(values[region], weights=weights[region]) for region in regions]
    assert fitted.estimates[grid.estimator][chosen] == pytest.approx(np.mean(means))


@settings(max_examples=30)
@given(grids())
def test_least_squares_matches_cvxpy(grid):
    fitted = fitted_table(grid)
    values, weights = np.nan_to_num(fitted.cells.values), fitted.cells.weights
    theta = cp.Variable(values.shape)
    order = [cp.diff(theta, axis=axis) >= 0 for axis in (0, 1) if values.shape[axis] > 1]
    cost = cp.sum(cp.multiply(weights, (theta - values) ** 2))
    cp.Problem(cp.Minimize(cost), order).solve(cp.CLARABEL)
    np.testing.assert_allclose(fitted.fit.mean[weights > 0], theta.value[weights > 0], atol=2e-3)


@given(grids())
def test_any_table_rises_and_makes_a_picture_and_a_link(grid):
    for estimate in fitted_table(grid).estimates.values():
        assert all((np.diff(estimate, axis=axis) > -1e-12).all() for axis in (0, 1))
    picture = BOARD.picture(grid, Viewport(360, 420, 14))
    assert ElementTree.fromstring(picture.markup).get("aria-label") == picture.caption
    assert decode(TableState, encode(grid)) == (grid, "")


def test_four_cells_have_four_answers():
    facts = BOARD.picture(CORNER, Viewport()).facts
    answers = [facts[name] for name in ("least_squares", "max_min", "min_max", "mid_point")]
    assert answers == ["12", "6", "9", "7.5"]


def test_agreement_is_told_only_where_it_holds():
    assert "agree" in BOARD.picture(ESOPH, Viewport()).caption
    assert "agree" not in BOARD.picture(CORNER, Viewport()).caption


def test_a_click_chooses_and_a_drag_changes():
    clicked = BOARD.update(CORNER, Event("drag", "data", [(0.5, 1.5), (0.6, 1.51)]))
    assert (clicked.cell, clicked.edits) == ((1, 0), ())
    dragged = BOARD.update(CORNER, Event("drag", "data", [(1.5, 1.5), (1.5, 2.5)]))
    assert cells_of(dragged).values.tolist() == [[0, 12], [24, 12]]


def test_esoph_has_its_cases_and_a_drag_keeps_them_whole():
    cells = cells_of(ESOPH)
    assert (cells.weights.sum(), (cells.values * cells.weights).sum()) == pytest.approx((975, 200))
    assert (cells.columns[2], cells.rows[3], cells.values[3, 2]) == ("45–54", "120+", 13 / 15)
    for rise, cases in ((-0.6, 11), (4, 15)):
        dragged = BOARD.update(ESOPH, Event("drag", "data", [(2.5, 3.5), (2.5, 3.5 + rise)]))
        assert cells_of(dragged).values[3, 2] == cases / 15


def test_a_cell_is_emptied_weighted_and_filled():
    def typed(grid, **fields):
        return BOARD.update(grid, Event("press", "typed", fields=fields))

    emptied = BOARD.update(CORNER, Event("delete", "cell"))
    assert np.isnan(cells_of(emptied).values[0, 1])
    assert typed(typed(emptied, value=5), weight=3).edits == ((0, 1, 5, 3),)
    for fields in ({"value": "five"}, {"weight": -1}):
        with pytest.raises(ValueError, match="must be a number"):
            typed(CORNER, **fields)
    with pytest.raises(ValueError, match="must be a number of at most"):
        typed(CORNER, value=np.inf)


def test_the_last_cell_cannot_be_emptied():
    with pytest.raises(ValueError, match="at least one cell"):
        BOARD.update(TableState(rows=1, columns=1), Event("delete", "cell"))


def test_an_expired_upload_asks_for_the_table():
    assert "Upload it again" in BOARD.picture(TableState(upload="gone"), Viewport()).caption


def test_a_weight_typed_into_an_empty_cell_invents_no_value():
    emptied = BOARD.update(TableState(), Event("delete", "cell"))
    with pytest.raises(ValueError, match="Type its value first"):
        BOARD.update(emptied, Event("press", "typed", fields={"weight": 2}))
    assert "edited" in BOARD.picture(emptied, Viewport()).markup
