"""What each gesture does to the graph."""

import math
from itertools import product

from explorer.boards.board import Event, clamp, numbered, unknown
from explorer.boards.codec import patch
from explorer.boards.fitted import with_fields
from explorer.boards.graph.network import network_of
from explorer.boards.graph.state import LARGEST, MAX_EDGES, MAX_NODES, SIDE, Drawing, Node, letter
from explorer.data.families import FAMILIES
from explorer.drawing.axes import Point
from explorer.drawing.controls import slid_to
from solver import RefusalError

# A drag shorter than this is a click.
TREMOR = 1.5
# A node that is dropped this near another has been dropped on it.
TOUCHING = 9
SLIDERS = {"lambda": "lam", "lambda1": "sparsity"}


def update(drawing: Drawing, event: Event) -> Drawing:
    if event.kind == "set":
        fresh = {"example": "", "lam": None, "sparsity": None}
        return with_fields(drawing, event.fields, fresh, lambda new: network_of(new).data)
    if event.target in SLIDERS:
        field = SLIDERS[event.target]
        return patch(drawing, {field: slid_to(event.points[-1][0])}) if event.points else drawing
    if not drawing.editable:
        raise RefusalError("Only a drawn graph can be edited. Start from a preset to draw one.")

    count = len(drawing.nodes)
    if (index := numbered(event, "node", count)) is not None:
        return _touch_node(drawing, index + 1, event)
    if (index := numbered(event, "value", count)) is not None:
        return _drag_value(drawing, index + 1, event) if len(event.points) > 1 else drawing
    if event.target.startswith("edge"):
        return _cut(drawing, event)
    if event.target == "remove" and drawing.chosen:
        return _remove(drawing, drawing.chosen)
    if event.target == "paper":
        return _add(drawing, event.points[-1] if event.points else _emptiest_place(drawing))
    raise unknown(event)


def _touch_node(drawing: Drawing, node: int, event: Event) -> Drawing:
    if event.kind == "delete":
        return _remove(drawing, node)
    if not event.points or (
        not event.arrow and math.dist(event.points[0], event.points[-1]) < TREMOR
    ):
        if drawing.chosen in (0, node):
            return patch(drawing, {"chosen": node - drawing.chosen})
        return _join(drawing, drawing.chosen, node)
    x, y = _on_paper(event.points[-1])
    if (other := _node_at(drawing, (x, y), but=node)) and not event.arrow:
        return _join(drawing, node, other)
    return _with_node(drawing, node, drawing.nodes[node - 1]._replace(x=x, y=y))


def _drag_value(drawing: Drawing, node: int, event: Event) -> Drawing:
    value = round(clamp(event.points[-1][1], -LARGEST, LARGEST), 2 if event.free else 1)
    value = FAMILIES[drawing.kind_of_data].nearest_datum(value)
    return _with_node(drawing, node, drawing.nodes[node - 1]._replace(value=value))


def _with_node(drawing: Drawing, node: int, new: Node) -> Drawing:
    return patch(drawing, {"nodes": (*drawing.nodes[: node - 1], new, *drawing.nodes[node:])})


def _join(drawing: Drawing, tail: int, head: int) -> Drawing:
    if (tail, head) in drawing.edges or ((head, tail) in drawing.edges and not drawing.directed):
        raise RefusalError(f"{letter(tail)} and {letter(head)} are already joined.")
    if len(drawing.edges) == MAX_EDGES:
        raise RefusalError(f"A drawing takes up to {MAX_EDGES} edges. Upload a larger graph.")
    return patch(drawing, {"edges": (*drawing.edges, (tail, head)), "chosen": 0})


def _cut(drawing: Drawing, event: Event) -> Drawing:
    """An edge is named by its ends, as in "edgeDE"."""
    ends = event.target.removeprefix("edge")
    names = (ends,) if drawing.directed else (ends, ends[::-1])
    kept = [edge for edge in drawing.edges if "".join(map(letter, edge)) not in names]
    if len(kept) == len(drawing.edges):
        raise unknown(event)
    return patch(drawing, {"edges": kept})


def _add(drawing: Drawing, point: Point) -> Drawing:
    """A new node with the value of the nearest one, joined to the chosen one."""
    if len(drawing.nodes) == MAX_NODES:
        raise RefusalError(f"A drawing takes up to {MAX_NODES} nodes. Upload a larger graph.")
    place = _on_paper(point)
    if other := _node_at(drawing, place):
        raise RefusalError(f"There is no room for a node so near {letter(other)}.")
    nearest = min(drawing.nodes, key=lambda node: math.dist(node[:2], place))
    grown = patch(drawing, {"nodes": (*drawing.nodes, Node(*place, nearest.value))})
    return _join(grown, drawing.chosen, len(grown.nodes)) if drawing.chosen else grown


def _remove(drawing: Drawing, node: int) -> Drawing:
    if len(drawing.nodes) == 1:
        raise RefusalError("A graph needs at least one node.")
    nodes = drawing.nodes[: node - 1] + drawing.nodes[node:]
    edges = [[end - (end > node) for end in edge] for edge in drawing.edges if node not in edge]
    return patch(drawing, {"nodes": nodes, "edges": edges, "chosen": 0})


def _on_paper(point: Point) -> tuple[int, int]:
    return round(clamp(point[0], 0, SIDE)), round(clamp(point[1], 0, SIDE))


def _node_at(drawing: Drawing, place: Point, but: int = 0) -> int:
    distances = [(math.dist(n[:2], place), k) for k, n in enumerate(drawing.nodes, 1) if k != but]
    distance, node = min(distances, default=(math.inf, 0))
    return node if distance < TOUCHING else 0


def _emptiest_place(drawing: Drawing) -> Point:
    places = product(range(0, SIDE + 1, 10), repeat=2)
    x, y = max(places, key=lambda p: min(math.dist(node[:2], p) for node in drawing.nodes))
    return x, y
