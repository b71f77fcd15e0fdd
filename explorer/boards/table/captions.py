"""What decides the chosen cell, in words and as a formula."""

import numpy as np

from explorer.boards.core.board import Facts
from explorer.boards.shared.fitting import verdict_sentence
from explorer.boards.table.fitted import FittedTable
from explorer.boards.table.state import TableState
from explorer.catalogue import FAMILIES, PENALTIES, objective
from explorer.words import count, number

_BOX = "mean of {data:x} over the box from u to v,  where u ≤ cell ≤ v"
_FORMULAS = {
    "max-min": f"{{fit:max_{{u}} min_{{v}}}} {_BOX}",
    "min-max": f"{{path:min_{{v}} max_{{u}}}} {_BOX}",
    "mid-point": f"½ ({{fit:max_{{u}} min_{{v}}}} + {{path:min_{{v}} max_{{u}}}}) {_BOX}",
}
# Of the table's range. Estimates that differ by less differ by rounding.
AGREEMENT = 1e-9


def formula(state: TableState, fitted: FittedTable) -> str:
    if state.estimator in _FORMULAS:
        return _FORMULAS[state.estimator]
    family = FAMILIES[state.family]
    return objective(PENALTIES[state.penalty], family, fitted.cells.weighted, state.parameter)


def facts(fitted: FittedTable) -> Facts:
    """Each estimate of the chosen cell, as `max_min` and so on."""
    chosen = {
        name.replace("-", "_"): number(table[fitted.cells.chosen])
        for name, table in fitted.estimates.items()
    }
    return {**chosen, "pieces": fitted.fit.pieces, "verdict": verdict_sentence(fitted.fit)}


def caption(state: TableState, fitted: FittedTable) -> str:
    spread = np.ptp(list(fitted.estimates.values()), axis=0)
    low, high = fitted.cells.span
    agree = bool(spread.max() < AGREEMENT * (high - low))
    chosen = _chosen(state, fitted)
    return f"{chosen} All four agree on this table." if agree else chosen


def _chosen(state: TableState, fitted: FittedTable) -> str:
    cells = fitted.cells
    value = {name: number(table[cells.chosen]) for name, table in fitted.estimates.items()}
    mean, empty = "weighted mean" if cells.weighted else "mean", not cells.weights[cells.chosen]
    if state.estimator == "mid-point":
        return (
            f"The chosen cell gets {value['mid-point']}, halfway between the {mean}s of the solid "
            f"box (max-min, {value['max-min']}) and the dashed box (min-max, {value['min-max']})."
        )
    gets = f"The chosen cell {'is empty, and ' if empty else ''}gets {value[state.estimator]}"
    if state.estimator != "least-squares":
        return f"{gets}, the {mean} of the data in the outlined box."
    verdict = verdict_sentence(fitted.fit)
    if empty:
        return f"{gets}. Any value that keeps the order fits as well. {verdict}"
    piece = count(int((cells.weights[fitted.regions[state.estimator]] > 0).sum()), "value")
    return f"{gets}, the {mean} of the {piece} in its outlined piece. {verdict}"
