"""Starting points. Each sets every field, so none depends on what came before."""

from typing import Any

import msgspec

from explorer.boards.graph.state import GraphState


def _preset(**fields: Any) -> dict[str, Any]:
    return msgspec.structs.asdict(GraphState()) | fields


PRESETS = {
    "Two clusters and a bridge": _preset(),
    "A ring": _preset(
        nodes=[
            *((0, 50, 2), (15, 85, 1), (50, 100, 3), (85, 85, 9)),
            *((100, 50, 7), (85, 15, 10), (50, 0, 8), (15, 15, 1)),
        ],
        edges=[(node, node % 8 + 1) for node in range(1, 9)],
    ),
    "A partial order": _preset(
        penalty="isotonic",
        nodes=[
            *((50, 0, 1), (10, 33, 6), (50, 33, 2), (90, 33, 5)),
            *((10, 67, 3), (50, 67, 9), (90, 67, 6), (50, 100, 7)),
        ],
        edges=[
            *((1, 2), (1, 3), (1, 4), (2, 5), (3, 5), (2, 6)),
            *((4, 6), (3, 7), (4, 7), (5, 8), (6, 8), (7, 8)),
        ],
    ),
    "Where greedy pooling fails": _preset(
        penalty="isotonic", nodes=[(50, 10, 4), (20, 90, 3), (80, 90, 0)], edges=[(1, 2), (1, 3)]
    ),
    "A cycle forces equality": _preset(
        penalty="isotonic",
        nodes=[(0, 50, 1), (30, 50, 3), (50, 95, 5), (70, 50, 10), (100, 50, 12)],
        edges=[(1, 2), (2, 3), (3, 4), (4, 2), (4, 5)],
    ),
    "One node, to build on": _preset(nodes=[(50, 50, 5)], edges=[]),
    "Infant deaths in North Carolina": _preset(example="sids", family="poisson"),
}
