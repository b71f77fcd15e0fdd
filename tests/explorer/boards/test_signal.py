import re
import runpy

import cvxpy as cp
import numpy as np
import pandas as pd
import pytest

import solver as sv
from explorer.boards.core.board import Event, Viewport
from explorer.boards.core.codec import decode, encode
from explorer.boards.shared.descent import outcome
from explorer.boards.signal import BOARD
from explorer.boards.signal.direct_check import check_directly
from explorer.boards.signal.families import suitable_families
from explorer.boards.signal.lambda_range import problem_of
from explorer.boards.signal.lambda_selection import scores_of, solution_path
from explorer.boards.signal.sources import fields_for, series_of
from explorer.boards.signal.state import Signal
from explorer.catalogue import FAMILIES, PENALTIES
from explorer.catalogue.signals import EXAMPLES, SIMULATIONS
from explorer.data.series import own_series
from explorer.drawing import Axes, Box, plot
from explorer.exports.downloads import downloads_of


def opened(source, **fields):
    return changed(changed(Signal(), source=source), **fields)


def changed(signal, **fields):
    return BOARD.settle(BOARD.update(signal, Event("set", fields=fields)))


def dragged(signal, target, *points, **options):
    return BOARD.update(signal, Event("drag", target, list(points), **options))


def picture(signal):
    return BOARD.picture(signal, Viewport())


def fit_of(signal):
    return problem_of(signal).solve(signal.family)


def test_the_nile_drops_once_after_1898():
    assert picture(Signal(lam=2000)).caption.startswith("The fit has 1 drop, after 1898.")


def test_the_coal_fit_is_cvxpys_poisson_solution():
    signal = opened("coal")
    counts, theta = series_of(signal).values, cp.Variable(112)
    cost = cp.sum(cp.exp(theta)) - counts @ theta + signal.lam * cp.norm1(cp.diff(theta))
    problem = cp.Problem(cp.Minimize(cost))
    problem.solve(cp.CLARABEL, tol_gap_abs=1e-11, tol_gap_rel=1e-11, tol_feas=1e-11)
    assert counts.sum() == 191
    assert fit_of(signal).natural == pytest.approx(theta.value, abs=1e-5)
    assert fit_of(signal).objective == pytest.approx(problem.value, rel=1e-9)


@pytest.mark.parametrize("penalty", PENALTIES)
@pytest.mark.parametrize("source", EXAMPLES)
def test_every_example_and_family_gives_a_certified_fit_or_a_reason(source, penalty):
    for family in FAMILIES:
        signal = opened(source, penalty=penalty, family=family)
        shown = picture(signal)
        if "pieces" in shown.facts:
            assert fit_of(signal).converged
        else:
            assert family != "gaussian"
            assert FAMILIES[family].family().name in shown.caption or "No fit" in shown.caption


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("source", [*SIMULATIONS, "sketch"])
def test_made_up_data_suit_their_family(source, family):
    series = series_of(opened(source, noise=family))
    assert not FAMILIES[family].objection(series.observed)


def test_families_share_one_solve_until_the_penalty_breaks_their_symmetry():
    signal = opened("coal", view="families", compared=["gaussian", "poisson", "multinomial"])
    assert picture(signal).facts["solves"] == 1
    direct = picture(changed(signal, direct=True)).facts
    assert direct["solves"] == 3
    assert direct["difference"] < 1e-8
    broken = picture(changed(signal, penalty="linear", compared=["gaussian", "poisson"]))
    assert broken.facts["solves"] == 2
    assert broken.facts["difference"] > 0.01


def test_a_failing_refinement_is_labelled_and_the_true_fit_is_shown():
    signal = changed(Signal(), source="own", values=[1, 4, 7])
    signal = changed(signal, penalty="linear", family="poisson", lam=1)
    assert fit_of(signal).mean == pytest.approx([1.394, 3.211, 7.394], abs=1e-3)
    assert "counterexample" in picture(signal).caption


def test_infinite_log_odds_are_drawn_as_infinite():
    markup = picture(opened("menarche")).markup
    assert "+∞" in markup
    assert "−∞" in markup


def test_a_straight_drag_moves_one_point_and_keeps_counts_whole():
    signal = opened("coal", family="gaussian")
    assert dragged(signal, "points", (1900.2, 1), (1901.4, 4.6)).edits == ((49, 5.0),)
    assert dragged(signal, "points", (1900, 1), (1900, -3)).edits == ((49, 0.0),)


def test_a_click_chooses_a_point_and_changes_no_value():
    clicked = dragged(Signal(), "points", (1880, 700))
    assert (clicked.cursor, clicked.edits) == (9, ())


def test_a_sketch_sets_every_point_that_it_crosses():
    values = series_of(dragged(opened("sketch"), "points", (10, 0), (20, 10))).values
    assert values[9:19] == pytest.approx(np.arange(10))
    binary = dragged(opened("sketch", noise="binomial"), "points", (1, -0.2), (40, 1.2))
    assert set(series_of(binary).values) == {0, 1}


def test_a_proportion_stays_a_whole_number_of_trials():
    series = series_of(dragged(opened("o-rings"), "points", (70, 0.1), (70, 0.52)))
    assert series.values * series.weights == pytest.approx((series.values * series.weights).round())


def test_editing_does_not_move_a_lambda_that_was_chosen_for_the_user():
    signal = Signal(source="blocks")
    assert dragged(signal, "points", (5, 90), (90, -90)).lam == problem_of(signal).lam


def test_zoom_and_pan_stay_on_the_signal():
    zoomed = dragged(Signal(source="blocks", size=5000), "brush", (2000, 0), (1000, 0))
    assert zoomed.zoom == (1000, 2000)
    assert dragged(zoomed, "window", (9000, 0)).zoom == pytest.approx((4000.5, 5000.5), abs=1e-3)
    assert BOARD.update(zoomed, Event("press", "all")).zoom is None


def test_thinning_keeps_every_extreme():
    values = np.random.default_rng(1).standard_cauchy(100_000)
    axes = Axes(Box(0, 0, 500, 300), (0, 100_000), (-1, 1))
    heights = plot.thinned(axes, np.arange(100_000.0), values)[:, 1]
    columns = values.reshape(500, 200)
    assert len(heights) < 1100
    assert np.isin(axes.y(np.r_[columns.min(axis=1), columns.max(axis=1)]), heights).all()


def test_pooling_follows_the_direction_of_the_data():
    assert opened("nile", view="pooling").penalty == "antitonic"
    shown = picture(opened("temperature", view="pooling"))
    assert shown.steps > 100


def test_a_descent_that_was_cut_short_says_so():
    assert "cut short" in picture(opened("gdp", view="descent")).caption
    assert "reaches" in picture(opened("menarche", view="descent")).caption


def test_short_data_travel_in_the_link_with_their_gaps():
    series = own_series("a & b", np.array([3, np.nan, 1]), np.array([2.5, 1, 9]), None)
    signal, message = decode(Signal, encode(changed(Signal(), **fields_for(series))))
    assert (message, signal.upload, signal.title) == ("", "", "a & b")
    np.testing.assert_array_equal(series_of(signal).values, [np.nan, 3, 1])


def test_a_lost_upload_is_asked_for_and_its_settings_are_kept():
    lost = Signal(source="own", upload="gone", penalty="nearly-isotonic", lam=7)
    assert "Upload it again" in picture(lost).caption
    again = changed(lost, **fields_for(own_series("y", np.arange(500.0), None, None)))
    assert (again.penalty, again.lam) == ("nearly-isotonic", 7)
    assert picture(again).facts["pieces"] == 500


@pytest.mark.parametrize(
    ("source", "fields"),
    [
        ("menarche", {}),
        ("coal", {"penalty": "linear"}),
        ("coal-waits", {}),
        ("coal", {"family": "multinomial"}),
        ("temperature", {"penalty": "nonnegative"}),
        ("bumps", {}),
        ("own", {"values": ["1", "nan", "4", "2"], "positions": [1, 2, 3.5, 3.5]}),
    ],
)
def test_the_script_reproduces_the_table(source, fields, tmp_path):
    signal = opened(source, **fields)
    for make in downloads_of("signal").values():
        name, content, _ = make(signal)
        (tmp_path / name).write_bytes(content)
    again = runpy.run_path(str(tmp_path / "fit.py"))["fit"]
    table = pd.read_csv(tmp_path / "fit.csv")
    np.testing.assert_array_equal(again.mean, table["mean"])
    np.testing.assert_array_equal(again.natural, table["natural"])


def test_the_direct_check_agrees():
    assert check_directly(problem_of(opened("coal")), sv.Poisson()).difference < 1e-8


@pytest.mark.parametrize("source", ["nile", "gdp"])
def test_the_path_holds_the_fits_themselves(source):
    signal = opened(source)
    lams, means = solution_path(signal)
    fit = fit_of(changed(signal, lam=float(lams[20]))).mean
    assert means[20, [0, -1]] == pytest.approx(fit[[0, -1]])


@pytest.mark.parametrize("method", [sv.bic, sv.cross_validate])
def test_a_chosen_lambda_brings_the_fit_near_the_truth(method):
    signal = opened("blocks", size=600)
    series, best = series_of(signal), scores_of(signal, method).best
    error = np.std(fit_of(changed(signal, lam=best)).mean - series.truth)
    assert error < np.std(series.values - series.truth) / 3


def test_a_lasso_is_told_by_its_zeros_and_not_by_pieces():
    signal = opened("coal", penalty="lasso", family="poisson", lam=1)
    shown, near_one = picture(signal), (series_of(signal).values <= 2).sum()
    assert f"θ is exactly 0 at {near_one} of 112 points." in shown.caption
    assert "piece" not in shown.markup


def test_the_families_formula_is_a_sum_only_if_each_generator_is():
    side_by_side = opened("nile", view="families")
    assert "Σ (f(θ_{i})" in picture(side_by_side).formula
    assert "minimise f(θ) − Σ" in picture(changed(side_by_side, compared=["norm-power"])).formula


def test_tied_positions_rule_out_the_families_that_are_not_sums():
    signal = Signal(source="own", values=(2.0, 3.0, 5.0), positions=(1.0, 1.0, 2.0))
    assert "poisson" in suitable_families(signal)
    assert "multinomial" not in suitable_families(signal)


def test_on_a_phone_the_title_gives_way_to_the_key():
    signal = opened("coal", penalty="linear", family="poisson")
    assert (
        ">naive, dashed<" in BOARD.picture(signal, Viewport(width=348, height=480, text=13)).markup
    )


@pytest.mark.parametrize("view", ["fit", "families", "string"])
@pytest.mark.parametrize(
    "values", [(1, np.nan, 3, 4, 2, 6), (0, 0, 1, np.nan, 1, 1), (np.nan, 0, 1)]
)
@pytest.mark.parametrize("penalty", PENALTIES)
def test_missing_values_never_spoil_a_picture(penalty, values, view):
    signal = Signal(source="own", values=values, penalty=penalty, view=view)
    for family in suitable_families(signal):
        shown = picture(changed(signal, family=family, compared=["gaussian", family]))
        assert not re.search(r"\bnan|\binf\b|\dinf|[MLHV]inf|by up to (∞|none)", shown.markup)


@pytest.mark.parametrize("view", ["string", "pooling"])
def test_a_view_that_needs_another_penalty_gives_the_users_back(view):
    mine = opened("gdp", lam=123)
    visiting = decode(Signal, encode(changed(changed(mine, view=view), view="string")))[0]
    assert visiting.penalty != "linear"
    assert changed(visiting, view="fit") == mine
    assert changed(changed(visiting, penalty="fused"), view="fit").penalty == "fused"


def test_pooling_with_weights_speaks_of_a_weighted_mean():
    assert "weighted mean" in picture(opened("menarche", view="pooling")).caption


def test_a_descent_on_data_far_from_zero_takes_its_steps():
    signal = Signal(source="own", values=(1e6, 1e6, 1e6 + 1, 1e6), view="descent", lam=3)
    assert "reaches the least-squares fit in 3 steps" in picture(signal).caption


def test_a_link_with_a_random_key_keeps_its_edits_and_other_data_do_not():
    def uploaded(signal, length):
        return changed(signal, **fields_for(own_series("y", np.arange(length * 1.0), None, None)))

    old = Signal(source="own", upload="Qx3_k9-aaaaaaaaaaaaaaa", edits=((3, 9.0),))
    assert uploaded(old, 500).edits == old.edits
    assert uploaded(uploaded(old, 500), 501).edits == ()


def test_solving_each_family_by_itself_keeps_to_the_direct_checks_limit():
    shown = picture(Signal(source="blocks", size=100_001, view="families", direct=True, lam=9))
    assert "offered for up to 100,000 points" in shown.caption


def test_a_cut_descent_reports_the_largest_gap_in_the_picture():
    path = sv.descend([0, 0, 9, 9], sv.FusedLasso(100), max_steps=1)
    assert "still 4.5 from it" in outcome(path, "it", np.inf)
