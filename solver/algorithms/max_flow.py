"""A maximum flow from nodes with excess to nodes in deficit, and the minimum cut that stops it.

Push-relabel, in rounds. A round measures each node's distance from a deficit, then lets excess run
downhill from the highest node first, so that small amounts merge before they travel. A node that
is stuck is raised, but never far above the measured heights: such excess is most likely cut off,
which the next measurement shows at once.

On a long thin graph, one large excess would visit many small deficits in turn, a few each round. So
some rounds are mirrored, and the deficits come to it together.

Every push either empties a node or fills an arc exactly, so the polynomial bound on their number
holds under rounding. In practice a cut takes a few rounds of O(m) each.

After Goldberg and Tarjan's method, with the heuristics of Cherkassky and Goldberg.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from solver.algorithms.jit import inline, kernel, read_only
from solver.arrays import Floats, Ints

# Unsigned, which spares every look-up the test for counting from the end.
Indices: TypeAlias = NDArray[np.uint32]

CUT_OFF = 2**31  # the height of a node with no open path to a deficit
NOBODY = 2**31  # the end of a list of nodes
HEADROOM = 2  # how far above the greatest measured height a node may be raised
# Every other round between these is mirrored. The rest go one way, which is sure to end.
FIRST_MIRROR, LAST_MIRROR = 8, 64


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


@inline
def is_frozen(network: Network, arc: int) -> bool:
    return bool(network.least[arc] == network.most[arc])


@inline
def freeze(network: Network, arc: int) -> None:
    """Hold an arc and its mate at their present flow for good."""
    for a in (np.uint32(arc), network.mate[arc]):
        network.least[a] = network.most[a] = network.flow[a]


@inline
def drain(network: Network, nodes: Indices) -> None:
    """Move all the excess that can move among `nodes`, whose arcs to other nodes are frozen.

    Afterwards the height is CUT_OFF at just those nodes that have no open path to a deficit.
    """
    rounds, mirrored = 0, False
    while _run_round(network, nodes) or mirrored:
        rounds += 1
        if mirrored or FIRST_MIRROR <= rounds < LAST_MIRROR:
            _mirror(network, nodes)
            mirrored = not mirrored


@inline
def _run_round(network: Network, nodes: Indices) -> bool:
    """Measure the heights and let the excess run down them. Returns whether any could."""
    highest, tallest = _measure_heights(network, nodes)
    if highest < 0:
        return False
    raises_left = nodes.size // 8
    while highest >= 0:
        v = network.waiting[highest]
        if v == NOBODY:
            highest -= 1
            continue
        network.waiting[highest] = network.behind[v]
        while True:
            needed = _push(network, v)
            if network.excess[v] == 0 or needed > tallest + HEADROOM or raises_left == 0:
                break
            network.height[v], highest, raises_left = needed, needed - 1, raises_left - 1
    return True


@inline
def _mirror(network: Network, nodes: Indices) -> None:
    """Exchange excess with deficit, and every flow with its reverse."""
    for v in nodes:
        network.excess[v] = -network.excess[v]
        for arc in arcs_from(network, v):
            network.flow[arc] = -network.flow[arc]
            network.least[arc], network.most[arc] = -network.most[arc], -network.least[arc]


@inline
def _push(network: Network, v: int) -> int:
    """Push v's excess downhill. If some is left, returns the height from which it could go on."""
    flow, excess, height = network.flow, network.excess, network.height
    lowest = CUT_OFF
    for arc in arcs_from(network, v):
        room = network.most[arc] - flow[arc]
        if room <= 0:
            continue
        u = network.head[arc]
        if height[u] >= height[v]:
            lowest = min(lowest, height[u])
            continue
        amount = min(room, excess[v])
        flow[arc] = network.most[arc] if amount == room else flow[arc] + amount
        flow[network.mate[arc]] = -flow[arc]
        if -amount < excess[u] <= 0:
            _enlist(network, u)
        excess[u] += amount
        excess[v] -= amount
        if excess[v] == 0:
            break
    return lowest + 1


@inline
def _measure_heights(network: Network, nodes: Indices) -> tuple[int, int]:
    """Search breadth first from the deficits, and enlist the nodes with excess that are reached.

    Returns the greatest height with excess, or -1, and the greatest height of all.
    """
    excess, height, queue = network.excess, network.height, network.queue
    found = 0
    for v in nodes:
        height[v] = 0 if excess[v] < 0 else CUT_OFF
        queue[found] = v
        found += excess[v] < 0
    done, highest, tallest = 0, -1, 0
    while done < found:
        v = queue[done]
        done, tallest = done + 1, height[v]
        if excess[v] > 0:
            _enlist(network, v)
            highest = tallest
        for arc in arcs_from(network, v):
            u = network.head[arc]
            # Without a branch, which would be mispredicted at about every other arc.
            is_new = (height[u] == CUT_OFF) & (network.flow[arc] > network.least[arc])
            height[u] -= is_new * (CUT_OFF - tallest - 1)
            queue[found] = u
            found += is_new
    return highest, tallest


@inline
def _enlist(network: Network, v: int) -> None:
    height = network.height[v]
    network.behind[v], network.waiting[height] = network.waiting[height], v
