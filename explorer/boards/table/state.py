from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from explorer.boards.core.board import Name, Number, Seed, Size
from explorer.boards.shared.model import Model
from explorer.storage.uploads import Key
from solver import RefusalError

PENALTY = "isotonic"
MAX_EDITS = 200
MAX_SIDE = 20

ESTIMATORS = {
    "least-squares": "Least squares",
    "max-min": "Max-min",
    "min-max": "Min-max",
    "mid-point": "Mid-point",
}

Index = Annotated[int, Meta(ge=0, le=1000)]
Side = Annotated[int, Meta(ge=1, le=MAX_SIDE)]


class Edit(NamedTuple):
    row: Index
    column: Index
    value: Number
    weight: Size
    """0 empties the cell."""


class TableState(Model, frozen=True):
    penalty: Name = PENALTY
    example: Literal["slope", "corner", "esoph"] = "slope"
    upload: Key = ""
    """Shown in place of the example."""
    rows: Side = 5
    columns: Side = 5
    seed: Seed = 0
    """With the rows and columns, this makes the slope."""
    edits: Annotated[tuple[Edit, ...], Meta(max_length=MAX_EDITS)] = ()
    estimator: Literal["least-squares", "max-min", "min-max", "mid-point"] = "least-squares"
    cell: tuple[Index, Index] = (2, 2)
    """The chosen row and column, from 0 at the bottom left. Past an edge means at that edge."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.penalty != PENALTY:
            raise RefusalError("In a table, the penalty is isotonic")
