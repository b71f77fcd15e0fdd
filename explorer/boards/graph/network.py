"""The graph that a state names, whether it was drawn, uploaded or ships with the app."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

import solver as sv
from explorer.arrays import Array
from explorer.boards.graph.state import Edge, GraphState, Node
from explorer.catalogue.data_sets import columns
from explorer.data.series import Observed
from explorer.storage.cache import cached
from explorer.storage.uploads import Arrays, fetch
from explorer.words import letter

BYTES_A_NODE = 300


@dataclass(frozen=True)
class Network:
    names: list[str]
    places: Array
    edges: NDArray[np.int64]
    data: Observed
    quantity: str
    """What the values measure."""
    usual_lam: float


def network_of(state: GraphState) -> Network:
    if state.editable:
        return _drawn(state.nodes, state.edges, state.directed)
    return _stored(state.upload, state.directed)


def _distinct(edges: list[Edge], directed: bool) -> NDArray[np.int64]:
    """Each edge once, since the solver would charge twice for a repeat."""
    kept = {edge if directed else frozenset(edge): edge for edge in edges}
    return np.array(list(kept.values()), np.int64).reshape(-1, 2)


def _drawn(nodes: tuple[Node, ...], edges: tuple[Edge, ...], directed: bool) -> Network:
    table, ends = np.array(nodes, float), _distinct(list(edges), directed) - 1
    data = Observed(table[:, 2], graph=sv.Graph(len(nodes), ends))
    names = [letter(node) for node in range(1, len(nodes) + 1)]
    return Network(names, table[:, :2], ends, data, "Values", 1.0)


@cached(lambda network: network.edges.nbytes + BYTES_A_NODE * len(network.names))
def _stored(upload: str, directed: bool) -> Network:
    """With no upload, it is the example."""
    arrays = fetch(upload, "names", "places", "values", "edges", "quantity") if upload else _sids()
    values, weights = arrays["values"], arrays.get("weights")
    ends = _distinct(list(map(tuple, arrays["edges"].tolist())), directed)
    data = Observed(values, weights, graph=sv.Graph(values.size, ends))
    # Lambda bounds each edge's share of the gradient, so it is set by a typical node's gradient.
    gradients = abs(values - np.nanmedian(values)) * (1 if weights is None else weights)
    lam = float(f"{np.nanmean(gradients) / 3:.1g}") or 1.0
    names, quantity = arrays["names"].tolist(), str(arrays["quantity"])
    return Network(names, arrays["places"], ends, data, quantity, lam)


def _sids() -> Arrays:
    counties, borders = columns("sids"), columns("sids_borders")
    index = {name: row for row, name in enumerate(counties["county"])}
    latitude, thousands = counties["latitude"], counties["births"] / 1000
    east = counties["longitude"] * np.cos(np.radians(latitude.mean()))
    return {
        "names": counties["county"],
        "places": np.column_stack([east, latitude]),
        "values": counties["deaths"] / thousands,
        "weights": thousands,
        "edges": np.array([[index[name] for name in borders[end]] for end in ("from", "to")]).T,
        "quantity": np.array("Sudden infant deaths per 1,000 births"),
    }
