"""A graph as arcs that carry a bounded flow, between nodes with excess and nodes in deficit."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from solver._algorithms.jit import inline, kernel, read_only
from solver._base.arrays import Floats, Ints

# Unsigned, which spares every look-up the test for counting from the end.
Indices: TypeAlias = NDArray[np.uint32]

CUT_OFF = 2**31  # the height of a node with no open path to a deficit
NOBODY = 2**31  # the end of a list of nodes
HEADROOM = 2  # how far above the greatest measured height a node may be raised


class Network(NamedTuple):
    """Arcs in opposite pairs. Those that leave node v are first[v]:first[v + 1]."""

    first: Indices
    head: Indices
    mate: Indices  # the opposite arc, whose flow and bounds are this one's negated
    least: Floats
    most: Floats
    flow: Floats
    excess: Floats
    height: Indices  # at most the number of open arcs on the way to a deficit
    queue: Indices  # scratch for searches
    waiting: Indices  # for each height, the first in a list of the nodes with excess
    behind: Indices  # for each node, the next in its list
    way_in: Indices  # for each node, the arc by which a search came to it


def build_network(n: int, edges: Ints, lower: Floats, upper: Floats) -> tuple[Network, Indices]:
    """A network at rest, and for each edge (i, j) its arc j -> i, whose flow the bounds limit."""
    m = len(edges)
    network = Network(
        first=np.zeros(n + 1, np.uint32),
        head=np.empty(2 * m, np.uint32),
        mate=np.empty(2 * m, np.uint32),
        least=np.empty(2 * m),
        most=np.empty(2 * m),
        flow=np.zeros(2 * m),
        excess=np.zeros(n),
        height=np.zeros(n, np.uint32),
        queue=np.empty(n + 1, np.uint32),
        waiting=np.full(n + HEADROOM, NOBODY, np.uint32),
        behind=np.empty(n, np.uint32),
        way_in=np.empty(n, np.uint32),
    )
    arcs = np.empty(m, np.uint32)
    _lay_arcs(network, read_only(edges), read_only(lower), read_only(upper), arcs)
    return network, arcs


@kernel
def _lay_arcs(network: Network, edges: Ints, lower: Floats, upper: Floats, arcs: Indices) -> None:
    """Sort the arcs by the node they leave, by counting."""
    first, head, mate, least, most = network[:5]
    for e in range(len(edges)):
        first[edges[e, 0]] += 1
        first[edges[e, 1]] += 1
    for v in range(1, first.size):
        first[v] += first[v - 1]
    for e in range(len(edges)):
        i, j = edges[e, 0], edges[e, 1]
        first[i] -= 1
        forth = first[i]
        first[j] -= 1
        back = arcs[e] = first[j]
        head[forth], mate[forth], least[forth], most[forth] = j, back, -upper[e], -lower[e]
        head[back], mate[back], least[back], most[back] = i, forth, lower[e], upper[e]


@inline
def arcs_from(network: Network, v: int) -> range:
    return range(network.first[v], network.first[v + 1])
