"""What each gesture does to the graph."""

import math
from itertools import product

from explorer.arrays import Point
from explorer.boards.core.board import Event, clamp, numbered, unknown
from explorer.boards.core.codec import patch
from explorer.boards.graph.network import network_of
from explorer.boards.graph.state import LARGEST, MAX_EDGES, MAX_NODES, SIDE, GraphState, Node
from explorer.boards.shared.model import SLIDERS, with_fields, with_slider
from explorer.catalogue import FAMILIES
from explorer.words import letter
from solver import RefusalError

# A drag shorter than this is a click.
TREMOR = 1.5
# A node that is dropped this near another has been dropped on it.
TOUCHING = 9


def update(state: GraphState, event: Event) -> GraphState:
    if event.kind == "set":
        fresh = {"example": "", "lam": None, "sparsity": None}
        return with_fields(state, event.fields, fresh, lambda new: network_of(new).data)
    if event.target in SLIDERS:
        return with_slider(state, event)
    if not state.editable:
        raise RefusalError("Only a drawn graph can be edited. Start from a preset to draw one.")

    count = len(state.nodes)
    if (index := numbered(event, "node", count)) is not None:
        return _touch_node(state, index + 1, event)
    if (index := numbered(event, "value", count)) is not None:
        return _drag_value(state, index + 1, event) if len(event.points) > 1 else state
    if event.target.startswith("edge"):
        return _cut(state, event)
    if event.target == "remove" and state.chosen:
        return _remove(state, state.chosen)
    if event.target == "paper":
        return _add(state, event.points[-1] if event.points else _emptiest_place(state))
    raise unknown(event)


def _touch_node(state: GraphState, node: int, event: Event) -> GraphState:
    if event.kind == "delete":
        return _remove(state, node)
    if not event.points or (
        not event.arrow and math.dist(event.points[0], event.points[-1]) < TREMOR
    ):
        if state.chosen in (0, node):
            return patch(state, {"chosen": node - state.chosen})
        return _join(state, state.chosen, node)
    x, y = _on_paper(event.points[-1])
    if (other := _node_at(state, (x, y), but=node)) and not event.arrow:
        return _join(state, node, other)
    return _with_node(state, node, state.nodes[node - 1]._replace(x=x, y=y))


def _drag_value(state: GraphState, node: int, event: Event) -> GraphState:
    value = round(clamp(event.points[-1][1], -LARGEST, LARGEST), 2 if event.free else 1)
    value = FAMILIES[state.kind_of_data].nearest_datum(value)
    return _with_node(state, node, state.nodes[node - 1]._replace(value=value))


def _with_node(state: GraphState, node: int, new: Node) -> GraphState:
    return patch(state, {"nodes": (*state.nodes[: node - 1], new, *state.nodes[node:])})


def _join(state: GraphState, tail: int, head: int) -> GraphState:
    if (tail, head) in state.edges or ((head, tail) in state.edges and not state.directed):
        raise RefusalError(f"{letter(tail)} and {letter(head)} are already joined.")
    if len(state.edges) == MAX_EDGES:
        raise RefusalError(f"A drawing takes up to {MAX_EDGES} edges. Upload a larger graph.")
    return patch(state, {"edges": (*state.edges, (tail, head)), "chosen": 0})


def _cut(state: GraphState, event: Event) -> GraphState:
    """An edge is named by its ends, as in "edgeDE"."""
    ends = event.target.removeprefix("edge")
    names = (ends,) if state.directed else (ends, ends[::-1])
    kept = [edge for edge in state.edges if "".join(map(letter, edge)) not in names]
    if len(kept) == len(state.edges):
        raise unknown(event)
    return patch(state, {"edges": kept})


def _add(state: GraphState, point: Point) -> GraphState:
    """A new node with the value of the nearest one, joined to the chosen one."""
    if len(state.nodes) == MAX_NODES:
        raise RefusalError(f"A drawing takes up to {MAX_NODES} nodes. Upload a larger graph.")
    place = _on_paper(point)
    if other := _node_at(state, place):
        raise RefusalError(f"There is no room for a node so near {letter(other)}.")
    nearest = min(state.nodes, key=lambda node: math.dist(node[:2], place))
    grown = patch(state, {"nodes": (*state.nodes, Node(*place, nearest.value))})
    return _join(grown, state.chosen, len(grown.nodes)) if state.chosen else grown


def _remove(state: GraphState, node: int) -> GraphState:
    if len(state.nodes) == 1:
        raise RefusalError("A graph needs at least one node.")
    nodes = state.nodes[: node - 1] + state.nodes[node:]
    edges = [[end - (end > node) for end in edge] for edge in state.edges if node not in edge]
    return patch(state, {"nodes": nodes, "edges": edges, "chosen": 0})


def _on_paper(point: Point) -> tuple[int, int]:
    return round(clamp(point[0], 0, SIDE)), round(clamp(point[1], 0, SIDE))


def _node_at(state: GraphState, place: Point, but: int = 0) -> int:
    distances = [(math.dist(n[:2], place), k) for k, n in enumerate(state.nodes, 1) if k != but]
    distance, node = min(distances, default=(math.inf, 0))
    return node if distance < TOUCHING else 0


def _emptiest_place(state: GraphState) -> Point:
    places = product(range(0, SIDE + 1, 10), repeat=2)
    x, y = max(places, key=lambda p: min(math.dist(node[:2], p) for node in state.nodes))
    return x, y
