"""A Coxeter diagram: a node for each wall of a chamber, joined where two are not perpendicular."""

import numpy as np
from numpy.typing import NDArray

from explorer.drawing import Box, Canvas, Point

# The least and the greatest distance between nodes, in ems.
NEAREST, FURTHEST = 2.2, 5.0
# Half of the nodes that are always shown, which holds each end's fork or label.
LEAST_KEPT = 4


def draw_diagram(canvas: Canvas, box: Box, bonds: NDArray[np.int64], rank: int) -> None:
    """Nodes come along each component's longest path, followed by the one off it, if any."""
    em, size = canvas.em, len(bonds)
    joined = [(a, b) for a, b in np.argwhere(np.triu(bonds > 2)).tolist()]
    forks = {node: parent for parent, node in joined if parent != node - 1}
    row: list[int | None] = [node for node in range(size) if node not in forks]
    kept = max(int(box.width / (NEAREST * em) - 2) // 2, LEAST_KEPT)
    if size < rank or len(row) > 2 * kept + 2:
        kept = min(kept, len(row) // 2 - 1)
        row[kept:-kept] = [None, None]

    gap, (middle, y) = min(box.width / len(row), FURTHEST * em), box.centre
    y += 0.8 * em * bool(forks)
    slots = [(middle + gap * (slot - (len(row) - 1) / 2), y) for slot in range(len(row))]
    places = {node: at for node, at in zip(row, slots, strict=True) if node is not None}
    for node, parent in forks.items():
        if parent in places:
            places[node] = places[parent][0], y - min(gap, 2.4 * em)

    for a, b in joined:
        if a in places and b in places:
            _draw_bond(canvas, places[a], places[b], int(bonds[a, b]))
        elif a in places or b in places:
            (x, _), side = (places[a], 1) if a in places else (places[b], -1)
            _draw_bond(canvas, (x, y), (x + 0.6 * side * gap, y), 3)
    if len(places) < rank:
        canvas.text((middle, y), "· · ·", "ink", "middle", bold=True)
        canvas.text((middle, y + 1.4 * em), f"{rank - len(places):,} more", "muted", "middle")
    canvas.dots(list(places.values()), "base", 9)


def _draw_bond(canvas: Canvas, start: Point, end: Point, label: int) -> None:
    canvas.line([start, end], canvas.style("ink", 2.5))
    if label > 3:
        at = (start[0] + end[0]) / 2, start[1] - 0.9 * canvas.em
        canvas.text(at, str(label), "ink", "middle", size=1.15, bold=True)
