"""What decides the chosen cell, in words and as a formula."""

import numpy as np

from explorer.boards.fitted import verdict_sentence
from explorer.boards.table.scene import Scene
from explorer.boards.table.state import Grid
from explorer.data.families import FAMILIES
from explorer.data.penalties import PENALTIES, objective
from explorer.drawing.words import count, number

_BOX = "mean of {data:x} over the box from u to v,  where u ≤ cell ≤ v"
_FORMULAS = {
    "max-min": f"{{fit:max_{{u}} min_{{v}}}} {_BOX}",
    "min-max": f"{{path:min_{{v}} max_{{u}}}} {_BOX}",
    "mid-point": f"½ ({{fit:max_{{u}} min_{{v}}}} + {{path:min_{{v}} max_{{u}}}}) {_BOX}",
}


def formula(grid: Grid, scene: Scene) -> str:
    if grid.estimator in _FORMULAS:
        return _FORMULAS[grid.estimator]
    family = FAMILIES[grid.family]
    return objective(PENALTIES["isotonic"], family, scene.cells.weighted, grid.parameter)


def facts(scene: Scene) -> dict[str, float | str]:
    """Each estimate of the chosen cell, as `max_min` and so on."""
    chosen = {
        name.replace("-", "_"): number(table[scene.cells.chosen])
        for name, table in scene.estimates.items()
    }
    return {**chosen, "pieces": scene.fit.pieces, "verdict": verdict_sentence(scene.fit)}


def caption(grid: Grid, scene: Scene) -> str:
    spread = np.ptp(list(scene.estimates.values()), axis=0)
    low, high = scene.cells.span
    agree = bool(spread.max() < 1e-9 * (high - low))
    return _chosen(grid, scene) + " All four agree on this table." * agree


def _chosen(grid: Grid, scene: Scene) -> str:
    cells = scene.cells
    value = {name: number(table[cells.chosen]) for name, table in scene.estimates.items()}
    mean, empty = "weighted mean" if cells.weighted else "mean", not cells.weights[cells.chosen]
    if grid.estimator == "mid-point":
        return (
            f"The chosen cell gets {value['mid-point']}, halfway between the {mean}s of the solid "
            f"box (max-min, {value['max-min']}) and the dashed box (min-max, {value['min-max']})."
        )
    gets = f"The chosen cell {'is empty, and ' * empty}gets {value[grid.estimator]}"
    if grid.estimator != "least-squares":
        return f"{gets}, the {mean} of the data in the outlined box."
    if empty:
        return f"{gets}. Any value that keeps the order fits as well. {verdict_sentence(scene.fit)}"
    piece = count(int((cells.weights[scene.regions[grid.estimator]] > 0).sum()), "value")
    return f"{gets}, the {mean} of the {piece} in its outlined piece. {verdict_sentence(scene.fit)}"
