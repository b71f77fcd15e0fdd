"""The chosen cell of the table."""

from functools import cache
from typing import Annotated

from msgspec import Meta

from explorer.boards.core.board import Event, Name, State, unknown
from explorer.boards.core.codec import patch
from explorer.boards.shared.fitting import verdict_of
from explorer.catalogue import FAMILIES, PENALTIES
from explorer.words import require_choice


class Verdicts(State, frozen=True):
    penalty: Name = "fused"
    family: Name = "poisson"
    hidden: bool = False
    """Whether a cell keeps its verdict back until it is chosen, for an exercise."""
    seen: Annotated[tuple[Name, ...], Meta(max_length=len(PENALTIES) * len(FAMILIES))] = ()
    """The cells chosen earlier, while verdicts are hidden."""

    def __post_init__(self) -> None:
        require_choice("penalty", self.penalty, PENALTIES)
        require_choice("family", self.family, FAMILIES)


@cache
def columns() -> list[list[str]]:
    """The penalties, gathered where every family gives them the same verdict."""
    alike: dict[tuple[str, ...], list[str]] = {}
    for penalty in PENALTIES:
        kinds = tuple(verdict_of(penalty, family).kind for family in FAMILIES)
        alike.setdefault(kinds, []).append(penalty)
    return list(alike.values())


def column_of(penalty: str) -> list[str]:
    return next(column for column in columns() if penalty in column)


def cell_name(penalty: str, family: str) -> str:
    return f"{column_of(penalty)[0]}_{family}"


def update(table: Verdicts, event: Event) -> Verdicts:
    """A cell is named "penalty_family", and a column's head by its first penalty alone."""
    if event.kind == "set":
        return patch(table, event.fields)
    penalty, _, family = event.target.partition("_")
    if event.kind != "press" or penalty not in PENALTIES:
        raise unknown(event)
    column = column_of(penalty)
    if table.penalty in column:
        # Pressing the chosen column's head moves on to its next penalty.
        penalty = column[(column.index(table.penalty) + (not family)) % len(column)]
    seen = sorted({*table.seen, cell_name(table.penalty, table.family)}) if table.hidden else ()
    return patch(table, {"penalty": penalty, "family": family or table.family, "seen": seen})
