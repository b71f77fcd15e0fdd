"""Starting points. Each sets every field that describes the data."""

from typing import Any


def _preset(example: str, cell: tuple[int, int], **fields: Any) -> dict[str, Any]:
    fresh = {"upload": "", "edits": (), "family": "gaussian", "parameter": None}
    return {"example": example, "cell": cell, **fresh, **fields}


PRESETS = {
    "A noisy slope": _preset("slope", (2, 2)),
    "Weights and empty cells": _preset(
        "slope",
        (2, 2),
        rows=5,
        columns=5,
        edits=[(1, 3, 0, 0), (3, 1, 0, 0), (4, 2, 0, 0), (2, 2, 6, 5), (0, 4, 14, 0.2)],
    ),
    "Four cells, four answers": _preset("corner", (0, 1)),
    "Oesophageal cancer": _preset("esoph", (2, 3), family="binomial"),
}
