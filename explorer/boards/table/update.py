"""What each gesture does to the table."""

import math

import msgspec

from explorer.boards.board import Event, Number, Size, clamp, unknown
from explorer.boards.codec import build, patch
from explorer.boards.fitted import with_fields
from explorer.boards.table.cells import Cells, cells_of
from explorer.boards.table.state import ESTIMATORS, MAX_EDITS, Grid
from explorer.data.families import FAMILIES
from explorer.drawing.axes import Point
from solver import RefusalError

# A drag of less than this share of the table's height is a click.
TREMOR = 0.015


class _Typed(msgspec.Struct):
    value: Number
    weight: Size


def update(grid: Grid, event: Event) -> Grid:
    if event.kind == "set":
        fresh = {"edits": (), "cell": (0, 0)}
        return with_fields(grid, event.fields, fresh, lambda new: cells_of(new).data)
    if event.target in ESTIMATORS:
        return patch(grid, {"estimator": event.target})
    if event.target not in ("data", "estimate", "cell", "value", "typed"):
        raise unknown(event)
    cells = cells_of(grid)
    if event.target == "typed":
        return _type(grid, cells, event)
    if event.kind == "delete":
        return _edit(grid, cells.chosen, 0.0, 0.0)
    if event.kind == "press":
        return grid
    if event.target == "value":
        moved = len(event.points) > 1
        return _drag(grid, cells, cells.chosen, event.points[-1][0], event) if moved else grid
    if event.target != "data":
        return patch(grid, {"cell": _cell_at(cells, event.points[-1])})

    # The table's height stands for the range of its values.
    cell, (low, high) = _cell_at(cells, event.points[0]), cells.span
    rise = (event.points[-1][1] - event.points[0][1]) / len(cells.rows)
    if abs(rise) < TREMOR:
        return patch(grid, {"cell": cell})
    return _drag(grid, cells, cell, held_value(cells, cell) + rise * (high - low), event)


def held_value(cells: Cells, cell: tuple[int, int]) -> float:
    """Where a drag of this cell starts, even if it is empty."""
    return float(cells.values[cell]) if cells.weights[cell] else sum(cells.span) / 2


def value_step(grid: Grid, cells: Cells, cell: tuple[int, int]) -> float:
    """One count, or a round step that is small beside the table's range."""
    if FAMILIES[grid.family].whole:
        return 1 / (float(cells.weights[cell]) or 1.0)
    low, high = cells.span
    return 10.0 ** math.floor(math.log10((high - low) / 10))


def _cell_at(cells: Cells, point: Point) -> tuple[int, int]:
    height, width = cells.values.shape
    return int(clamp(point[1], 0, height - 1)), int(clamp(point[0], 0, width - 1))


def _drag(grid: Grid, cells: Cells, cell: tuple[int, int], value: float, event: Event) -> Grid:
    weight, family = float(cells.weights[cell]) or 1.0, FAMILIES[grid.family]
    if not family.whole:
        step = value_step(grid, cells, cell) / (10 if event.free else 1)
        value = float(f"{round(value / step) * step:.12g}")
    return _edit(grid, cell, family.nearest_datum(value, weight), weight)


def _type(grid: Grid, cells: Cells, event: Event) -> Grid:
    """Set the chosen cell's value or weight to what was typed."""
    held = float(cells.values[cells.chosen]), float(cells.weights[cells.chosen])
    if "value" not in event.fields and not held[1]:
        raise RefusalError("An empty cell has nothing to weigh. Type its value first.")
    typed = build(_Typed, {"value": held[0], "weight": held[1] or 1.0} | event.fields)
    return _edit(grid, cells.chosen, typed.value, typed.weight)


def _edit(grid: Grid, cell: tuple[int, int], value: float, weight: float) -> Grid:
    others = [edit for edit in grid.edits if edit[:2] != cell]
    if len(others) == MAX_EDITS:
        raise RefusalError(f"Up to {MAX_EDITS} cells can be edited here. Upload the table instead.")
    edited = patch(grid, {"edits": (*others, (*cell, value, weight)), "cell": cell})
    # This refuses to empty the last cell.
    cells_of(edited)
    return edited
