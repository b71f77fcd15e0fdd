import itertools
import re

import cvxpy as cp
import numpy as np
import pytest

import solver as sv
from explorer.boards.core.board import Event, Viewport
from explorer.boards.verdicts import BOARD
from explorer.boards.verdicts.evidence import LAMBDA, evidence_for
from explorer.boards.verdicts.state import Verdicts, update
from explorer.catalogue import FAMILIES, PENALTIES


def press(table, *targets):
    for target in targets:
        table = update(table, Event("press", target))
    return table


@pytest.mark.parametrize(("penalty", "family"), list(itertools.product(PENALTIES, FAMILIES)))
def test_the_evidence_bears_out_each_verdict(penalty, family):
    picture = BOARD.picture(Verdicts(penalty, family), Viewport())
    verdict = sv.verdict(PENALTIES[penalty].penalty(2, 3), FAMILIES[family].family())
    assert (picture.facts["kind"], picture.facts["reason"]) == (verdict.kind, verdict.reason)
    difference = picture.facts["difference"]
    if verdict.refines:
        assert difference < 1e-8
    elif verdict.kind == "undefined":
        assert difference == "none"
    else:
        assert difference > 0.01


@pytest.mark.parametrize("family", ["multinomial", "correlated"])
def test_fits_that_the_solver_refuses_match_cvxpy(family):
    x, _, direct = evidence_for("lasso", family)
    theta, covariance = cp.Variable(x.size), 0.5 + 0.5 * np.eye(x.size)
    if family == "multinomial":
        generator = x.sum() * cp.log_sum_exp(theta)
        mean = x.sum() * cp.exp(theta) / cp.sum(cp.exp(theta))
    else:
        generator, mean = cp.quad_form(theta, covariance) / 2, covariance @ theta
    cp.Problem(cp.Minimize(generator - x @ theta + LAMBDA * cp.norm1(theta))).solve(cp.CLARABEL)
    assert direct == pytest.approx(mean.value, abs=1e-3)


def test_a_head_cycles_through_its_column_and_a_cell_keeps_the_penalty():
    assert press(Verdicts(), "fused", "fused_gamma") == Verdicts("isotonic", "gamma")
    assert press(Verdicts(), "linear_binomial") == Verdicts("linear", "binomial")
    with pytest.raises(ValueError, match="no family"):
        press(Verdicts(), "linear_cauchy")


def test_hidden_verdicts_show_only_where_a_cell_was_chosen():
    table = press(Verdicts(hidden=True), "linear_poisson", "nonnegative_gamma")
    markup = BOARD.picture(table, Viewport()).markup
    shown = re.findall(r">(theorem|extension|fails|undefined)<", markup)
    assert sorted(shown) == ["fails", "theorem", "undefined"]
