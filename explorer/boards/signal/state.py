from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from explorer.arrays import distinct
from explorer.boards.core.board import Name, Number, Seed, Size
from explorer.boards.shared.model import Model
from explorer.catalogue import FAMILIES, PENALTIES
from explorer.catalogue.signals import EXAMPLES, SIMULATIONS
from explorer.storage.uploads import Key
from explorer.words import require_choice
from solver import RefusalError

MAX_POINTS = 1_000_000
MAX_EDITS = 1_000
MAX_LINKED_ROWS = 150
MAX_COMPARED = 4
SOURCES = (*EXAMPLES, *SIMULATIONS, "sketch", "own")

Index = Annotated[int, Meta(ge=0, lt=MAX_POINTS)]
Column = Annotated[tuple[float, ...], Meta(max_length=MAX_LINKED_ROWS)]


class Edit(NamedTuple):
    row: Index
    value: Number


class Aside(NamedTuple):
    penalty: Name
    lam: Size | None
    sparsity: Size | None


class Signal(Model, frozen=True):
    source: Name = "nile"
    view: Literal["fit", "families", "string", "pooling", "descent"] = "fit"
    aside: Aside | None = None
    """The user's penalty, while a view that cannot show it has put another in its place."""
    compared: Annotated[tuple[Name, ...], Meta(max_length=MAX_COMPARED)] = ()
    """The families side by side; with none named, those that suit the data best."""
    direct: bool = False
    """Whether each of them is solved by itself, as a check."""
    zoom: tuple[Number, Number] | None = None
    cursor: Index | None = None
    """The point that has a handle."""
    edits: Annotated[tuple[Edit, ...], Meta(max_length=MAX_EDITS)] = ()

    # Simulations and sketches.
    noise: Name = "gaussian"
    size: Annotated[int, Meta(ge=2, le=MAX_POINTS)] = 120
    seed: Seed = 0

    # Users' data: a key to it, or the columns themselves if they are short.
    upload: Key = ""
    title: Name = ""
    values: Column = ()
    positions: Column = ()
    weights: Column = ()
    dates: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        for family in (self.noise, *self.compared):
            require_choice("family", family, FAMILIES)
        if self.aside:
            require_choice("penalty", self.aside.penalty, PENALTIES)
        require_choice("signal", self.source, SOURCES)
        if self.zoom and not distinct(*self.zoom):
            raise RefusalError("A zoom runs from a lower to a higher position")

    @property
    def has_own_data(self) -> bool:
        return self.source == "own" and bool(self.upload or self.values)

    def parameter_of(self, family: str) -> float | None:
        return self.parameter if family == self.family else None
