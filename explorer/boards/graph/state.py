from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from explorer.boards.shared.model import Model
from explorer.catalogue import PENALTIES
from explorer.storage.uploads import Key
from explorer.words import letter
from solver import RefusalError

MAX_NODES = 20
MAX_EDGES = 60
LARGEST = 1000.0
SIDE = 100
"""Nodes lie in a square of this side, which is stretched to fit the screen."""

ON_GRAPHS = [name for name, choice in PENALTIES.items() if choice.on_graphs]

Place = Annotated[int, Meta(ge=0, le=SIDE)]
Edge = tuple[int, int]
"""From one node to another, counted from 1."""


class Node(NamedTuple):
    x: Place
    y: Place
    value: Annotated[float, Meta(ge=-LARGEST, le=LARGEST)]


_NODES = (
    *(Node(0, 50, 3.0), Node(17, 92, 0.0), Node(17, 8, 5.0), Node(35, 50, 2.0)),
    *(Node(59, 50, 9.0), Node(73, 95, 12.0), Node(73, 5, 8.0), Node(100, 80, 11.0)),
    Node(100, 20, 14.0),
)
_EDGES = (
    *((1, 2), (1, 3), (2, 3), (2, 4), (3, 4), (4, 5)),
    *((5, 6), (5, 7), (6, 7), (6, 8), (7, 9), (8, 9)),
)


class GraphState(Model, frozen=True):
    nodes: Annotated[tuple[Node, ...], Meta(min_length=1, max_length=MAX_NODES)] = _NODES
    edges: Annotated[tuple[Edge, ...], Meta(max_length=MAX_EDGES)] = _EDGES
    chosen: Annotated[int, Meta(ge=0)] = 0
    """The node that the next edge starts from, or 0."""
    counts: bool = False
    """Whether dragged values stay counts in any family, as a lesson may need."""
    example: Literal["", "sids"] = ""
    upload: Key = ""
    """An upload or an example is shown in place of the nodes and edges above."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.penalty not in ON_GRAPHS:
            raise RefusalError(f"On a graph, the penalty is one of {', '.join(ON_GRAPHS)}")
        if self.directed and not self.orderable:
            raise RefusalError("Borders between counties have no direction, so they give no order")
        known = range(1, len(self.nodes) + 1)
        for tail, head in self.edges:
            if tail not in known or head not in known:
                raise RefusalError(
                    f"The edge from {tail} to {head} names a node that does not exist"
                )
            if tail == head:
                raise RefusalError(
                    f"An edge joins two different nodes, not {letter(tail)} to itself"
                )
        if self.chosen > len(self.nodes):
            raise RefusalError("The chosen node does not exist")

    @property
    def kind_of_data(self) -> str:
        return "poisson" if self.counts and self.family == "gaussian" else self.family

    @property
    def directed(self) -> bool:
        return bool(PENALTIES[self.penalty].direction)

    @property
    def orderable(self) -> bool:
        return bool(self.upload or not self.example)

    @property
    def editable(self) -> bool:
        return not (self.example or self.upload)
