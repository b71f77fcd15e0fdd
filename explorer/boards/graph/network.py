"""The graph that a state names, whether it was drawn, uploaded or ships with the app."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

import solver as sv
from explorer.boards.fitted import Observed
from explorer.boards.graph.state import Drawing, Edge, Node, letter
from explorer.data.examples import columns
from explorer.data.store import results
from explorer.data.uploads import Arrays, uploads
from explorer.drawing.axes import Array


@dataclass(frozen=True)
class Network:
    names: list[str]
    places: Array
    edges: NDArray[np.int64]
    data: Observed
    quantity: str
    """What the values measure."""
    usual_lam: float


def network_of(drawing: Drawing) -> Network:
    if drawing.editable:
        return _drawn(drawing.nodes, drawing.edges, drawing.directed)
    arrays = uploads.get(drawing.upload) if drawing.upload else _sids()
    if arrays is None or not {"names", "places", "values", "edges", "quantity"} <= arrays.keys():
        raise sv.RefusalError("This graph is no longer on the server. Upload its tables again.")
    key = "graph", drawing.upload, drawing.directed
    size = sum(array.nbytes for array in arrays.values())
    network: Network = results.remember(key, size, lambda: _stored(key, arrays, drawing.directed))
    return network


def _distinct(edges: list[Edge], directed: bool) -> NDArray[np.int64]:
    """Each edge once, since the solver would charge twice for a repeat."""
    kept = {edge if directed else frozenset(edge): edge for edge in edges}
    return np.array(list(kept.values()), np.int64).reshape(-1, 2)


def _drawn(nodes: tuple[Node, ...], edges: tuple[Edge, ...], directed: bool) -> Network:
    table, ends = np.array(nodes, float), _distinct(list(edges), directed) - 1
    key = "drawn graph", table[:, 2].tobytes(), ends.tobytes()
    data = Observed(key, table[:, 2], graph=sv.Graph(len(nodes), ends))
    names = [letter(node) for node in range(1, len(nodes) + 1)]
    return Network(names, table[:, :2], ends, data, "Values", 1.0)


def _stored(key: tuple[str, str, bool], arrays: Arrays, directed: bool) -> Network:
    values, weights = arrays["values"], arrays.get("weights")
    ends = _distinct(list(map(tuple, arrays["edges"].tolist())), directed)
    data = Observed(key, values, weights, graph=sv.Graph(values.size, ends))
    # Lambda is a force on each edge, so it is measured against the pull of a typical node's data.
    pulls = abs(values - np.nanmedian(values)) * (1 if weights is None else weights)
    lam = float(f"{np.nanmean(pulls) / 3:.1g}") or 1.0
    names, quantity = arrays["names"].tolist(), str(arrays["quantity"])
    return Network(names, arrays["places"], ends, data, quantity, lam)


@cache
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
