"""The widgets that choose a penalty, a family and lambda, on every page that fits data."""

from collections.abc import Iterable
from typing import Any

import streamlit as st

from explorer.boards.fitted import Observed
from explorer.data.families import FAMILIES
from explorer.data.penalties import PENALTIES
from explorer.views import widgets
from explorer.views.desk import Desk


def choose_penalty(desk: Desk[Any], offered: Iterable[str] = PENALTIES) -> None:
    widgets.choice(desk, "penalty", "Penalty", {name: PENALTIES[name].title for name in offered})


def choose_family(desk: Desk[Any], data: Observed) -> None:
    """Offer the families that suit the data, and say on request why the others do not."""
    objections = {name: FAMILIES[name].objection(data.values, **data.options) for name in FAMILIES}
    offered = {
        name: FAMILIES[name].title
        for name, objection in objections.items()
        if not objection or name == desk.state.family
    }
    reasons = [f"- {FAMILIES[name].title}: {why}." for name, why in objections.items() if why]
    why_not = "\n".join(["Not offered for these data:", *reasons]) if reasons else None
    widgets.choice(desk, "family", "Family", offered, why_not, parameter=None)
    if parameter := FAMILIES[desk.state.family].parameter:
        symbol, default = parameter
        value = default if desk.state.parameter is None else desk.state.parameter
        widgets.typed_number(desk, "parameter", f"The family’s {symbol}", value)


def type_lambdas(desk: Desk[Any], lam: float, sparsity: float = 0.0) -> None:
    choice = PENALTIES[desk.state.penalty]
    with st.container(horizontal=True, wrap=False):
        if choice.tuned:
            widgets.typed_number(desk, "lam", "λ", lam)
        if choice.sparse:
            widgets.typed_number(desk, "sparsity", "λ₁", sparsity)
