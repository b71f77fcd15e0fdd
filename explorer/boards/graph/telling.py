"""What the graph shows, in words."""

import re

import numpy as np

from explorer.boards.fitted import verdict_sentence
from explorer.boards.graph.scene import Scene
from explorer.boards.graph.state import Drawing
from explorer.data.penalties import PENALTIES
from explorer.drawing.words import count, group_name, number, subscript


def group(drawing: Drawing, scene: Scene) -> str:
    """Permutations of k nodes go by Sₖ here, rather than by their Coxeter name."""
    name = scene.group.name
    if not PENALTIES[drawing.penalty].sparse:
        name = re.sub(r"A(\d+)", lambda rank: f"S{subscript(int(rank[1]) + 1)}", name)
    return group_name(name)


def key(drawing: Drawing, scene: Scene) -> list[tuple[str, str]]:
    """What the marks on the edges mean, each in its colour."""
    if not drawing.directed:
        return [("Bands join fused nodes.", "fit")] * bool(scene.level.any())
    marks = (
        (scene.level, "Bands: binding.", "fit"),
        (scene.violated & ~scene.still_violated, "Dashes: violated by the data.", "data"),
        (scene.still_violated, "Dots: violated by the fit.", "support"),
    )
    return [(words, colour) for edges, words, colour in marks if edges.any()]


def reading(scene: Scene, node: int) -> str:
    value, mean = scene.network.data.values[node], scene.fit.mean[node]
    return f"{scene.network.names[node]}: data {number(value)}, fit {number(mean)}"


def caption(drawing: Drawing, scene: Scene) -> str:
    values, pieces = scene.network.data.values, count(scene.fit.pieces, "piece")
    first = f"The fit has {pieces} on {count(values.size, 'node')}."
    if drawing.directed:
        arrows = count(len(scene.level), "arrow")
        left = f", and the fit violates {scene.still_violated.sum():,}"
        first = (
            f"The data violate {scene.violated.sum():,} of {arrows}"
            f"{left * (drawing.penalty != 'isotonic')}. "
            f"The fit is level along {scene.level.sum():,}, which leaves {pieces}."
        )
    if missing := int(np.isnan(values).sum()):
        first += f" Where data are missing ({count(missing, 'node')}), other fits may do as well."
    return f"{first} {verdict_sentence(scene.fit)}"


def facts(drawing: Drawing, scene: Scene) -> dict[str, float | str]:
    return {
        "group": group(drawing, scene),
        "action": scene.group.description,
        "pieces": scene.fit.pieces,
        "verdict": verdict_sentence(scene.fit),
        "violated": int(scene.violated.sum()),
        "binding": int(scene.level.sum()),
    }
