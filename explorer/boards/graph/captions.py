"""What the graph shows, in words."""

import re

import numpy as np

from explorer.boards.core.board import Facts
from explorer.boards.graph.fitted import FittedGraph
from explorer.boards.graph.state import GraphState
from explorer.boards.shared.fitting import verdict_sentence
from explorer.catalogue import PENALTIES
from explorer.words import count, group_name, number, subscript


def group(state: GraphState, fitted: FittedGraph) -> str:
    """Permutations of k nodes go by Sₖ here, rather than by their Coxeter name."""
    name = fitted.group.name
    if not PENALTIES[state.penalty].sparse:
        name = re.sub(r"A(\d+)", lambda rank: f"S{subscript(int(rank[1]) + 1)}", name)
    return group_name(name)


def key(state: GraphState, fitted: FittedGraph) -> list[tuple[str, str]]:
    """What the marks on the edges mean, each in its colour."""
    if not state.directed:
        return [("Bands join fused nodes.", "fit")] if fitted.level.any() else []
    marks = (
        (fitted.level, "Bands: binding.", "fit"),
        (fitted.violated & ~fitted.still_violated, "Dashes: violated by the data.", "data"),
        (fitted.still_violated, "Dots: violated by the fit.", "support"),
    )
    return [(words, colour) for edges, words, colour in marks if edges.any()]


def reading(fitted: FittedGraph, node: int) -> str:
    value, mean = fitted.network.data.values[node], fitted.fit.mean[node]
    return f"{fitted.network.names[node]}: data {number(value)}, fit {number(mean)}"


def caption(state: GraphState, fitted: FittedGraph) -> str:
    values, pieces = fitted.network.data.values, count(fitted.fit.pieces, "piece")
    first = f"The fit has {pieces} on {count(values.size, 'node')}."
    if state.directed:
        arrows = count(len(fitted.level), "arrow")
        left = f", and the fit violates {fitted.still_violated.sum():,}"
        first = (
            f"The data violate {fitted.violated.sum():,} of {arrows}"
            f"{'' if PENALTIES[state.penalty].monotone else left}. "
            f"The fit is level along {fitted.level.sum():,}, which leaves {pieces}."
        )
    if missing := int(np.isnan(values).sum()):
        first += f" Where data are missing ({count(missing, 'node')}), other fits may do as well."
    return f"{first} {verdict_sentence(fitted.fit)}"


def facts(state: GraphState, fitted: FittedGraph) -> Facts:
    return {
        "group": group(state, fitted),
        "action": fitted.group.description,
        "pieces": fitted.fit.pieces,
        "verdict": verdict_sentence(fitted.fit),
        "violated": int(fitted.violated.sum()),
        "binding": int(fitted.level.sum()),
    }
