"""What each gesture does to the table."""

import math

import msgspec

from explorer.arrays import Point
from explorer.boards.core.board import Event, Number, Size, clamp, unknown
from explorer.boards.core.codec import build, patch
from explorer.boards.shared.model import with_fields
from explorer.boards.table.cells import Cells, cells_of
from explorer.boards.table.state import ESTIMATORS, MAX_EDITS, TableState
from explorer.catalogue import FAMILIES
from solver import RefusalError

# A drag of less than this share of the table's height is a click.
TREMOR = 0.015


class _Typed(msgspec.Struct):
    value: Number
    weight: Size


def update(state: TableState, event: Event) -> TableState:
    if event.kind == "set":
        fresh = {"edits": (), "cell": (0, 0)}
        return with_fields(state, event.fields, fresh, lambda new: cells_of(new).data)
    if event.target in ESTIMATORS:
        return patch(state, {"estimator": event.target})
    if event.target not in ("data", "estimate", "cell", "value", "typed"):
        raise unknown(event)
    cells = cells_of(state)
    if event.target == "typed":
        return _type(state, cells, event)
    if event.kind == "delete":
        return _edit(state, cells.chosen, 0.0, 0.0)
    if event.kind == "press":
        return state
    if event.target == "value":
        moved = len(event.points) > 1
        return _drag(state, cells, cells.chosen, event.points[-1][0], event) if moved else state
    if event.target != "data":
        return patch(state, {"cell": _cell_at(cells, event.points[-1])})

    # The table's height stands for the range of its values.
    cell, (low, high) = _cell_at(cells, event.points[0]), cells.span
    rise = (event.points[-1][1] - event.points[0][1]) / len(cells.rows)
    if abs(rise) < TREMOR:
        return patch(state, {"cell": cell})
    return _drag(state, cells, cell, held_value(cells, cell) + rise * (high - low), event)


def held_value(cells: Cells, cell: tuple[int, int]) -> float:
    """Where a drag of this cell starts, even if it is empty."""
    return float(cells.values[cell]) if cells.weights[cell] else sum(cells.span) / 2


def value_step(state: TableState, cells: Cells, cell: tuple[int, int]) -> float:
    """One count, or a round step that is small beside the table's range."""
    if FAMILIES[state.family].whole:
        return 1 / (float(cells.weights[cell]) or 1.0)
    low, high = cells.span
    return 10.0 ** math.floor(math.log10((high - low) / 10))


def _cell_at(cells: Cells, point: Point) -> tuple[int, int]:
    height, width = cells.values.shape
    return int(clamp(point[1], 0, height - 1)), int(clamp(point[0], 0, width - 1))


def _drag(
    state: TableState, cells: Cells, cell: tuple[int, int], value: float, event: Event
) -> TableState:
    weight, family = float(cells.weights[cell]) or 1.0, FAMILIES[state.family]
    if not family.whole:
        step = value_step(state, cells, cell) / (10 if event.free else 1)
        value = float(f"{round(value / step) * step:.12g}")
    return _edit(state, cell, family.nearest_datum(value, weight), weight)


def _type(state: TableState, cells: Cells, event: Event) -> TableState:
    """Set the chosen cell's value or weight to what was typed."""
    held = float(cells.values[cells.chosen]), float(cells.weights[cells.chosen])
    if "value" not in event.fields and not held[1]:
        raise RefusalError("An empty cell has nothing to weigh. Type its value first.")
    typed = build(_Typed, {"value": held[0], "weight": held[1] or 1.0} | event.fields)
    return _edit(state, cells.chosen, typed.value, typed.weight)


def _edit(state: TableState, cell: tuple[int, int], value: float, weight: float) -> TableState:
    others = [edit for edit in state.edits if edit[:2] != cell]
    if len(others) == MAX_EDITS:
        raise RefusalError(f"Up to {MAX_EDITS} cells can be edited here. Upload the table instead.")
    edited = patch(state, {"edits": (*others, (*cell, value, weight)), "cell": cell})
    # This refuses to empty the last cell.
    cells_of(edited)
    return edited
