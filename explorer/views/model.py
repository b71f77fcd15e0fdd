"""The widgets that choose a penalty, a family and lambda, on every page that fits data."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import streamlit as st

from explorer.boards.fitted import Problem, objections
from explorer.data.families import FAMILIES
from explorer.data.penalties import PENALTIES
from explorer.views import widgets
from explorer.views.desk import Desk, setting


def choose_penalty(desk: Desk[Any], offered: Iterable[str] = PENALTIES) -> None:
    widgets.choice(desk, "penalty", "Penalty", {name: PENALTIES[name].title for name in offered})


def choose_family(desk: Desk[Any], faults: Mapping[str, str]) -> None:
    """Offer the families that have a fit, and say on request why the others do not."""
    offered = {name: choice.title for name, choice in FAMILIES.items() if not faults.get(name)}
    current = desk.state.family
    offered.setdefault(current, f"{FAMILIES[current].title} (no fit)")
    reasons = [f"- {FAMILIES[name].title}: {why}." for name, why in faults.items() if why]
    why_not = "\n".join(["No fit with these data and this penalty:", *reasons]) if reasons else None
    widgets.choice(
        desk, "family", "Family", offered, why_not, lambda new: setting(family=new, parameter=None)
    )
    if parameter := FAMILIES[desk.state.family].parameter:
        symbol, default = parameter
        value = default if desk.state.parameter is None else desk.state.parameter
        widgets.typed_number(desk, "parameter", f"The family’s {symbol}", value)


def type_lambdas(desk: Desk[Any], problem: Problem | None) -> None:
    """While the board is still at work on its problem, only the state's own are known."""
    choice, known = PENALTIES[desk.state.penalty], problem or desk.state
    with st.container(horizontal=True, wrap=False):
        if choice.tuned:
            widgets.typed_number(desk, "lam", "λ", known.lam)
        if choice.sparse:
            widgets.typed_number(desk, "sparsity", "λ₁", known.sparsity)


def choose_fit(desk: Desk[Any], problem_of: Callable[[], Problem]) -> None:
    """The family and the lambdas."""

    def survey() -> tuple[Problem, dict[str, str]]:
        problem = problem_of()
        return problem, objections(problem.data, problem.penalty_name)

    problem, faults = desk.computed(survey) or (None, {})
    choose_family(desk, faults)
    type_lambdas(desk, problem)
