"""A maximum flow from nodes with excess to nodes in deficit, and the minimum cut that stops it.

Push-relabel, in rounds. A round measures each node's distance from a deficit, then lets excess run
downhill from the highest node first, so that small amounts merge before they travel. A node that
is stuck is raised, but never far above the measured heights: such excess is most likely cut off,
which the next measurement shows at once.

On a long thin graph, one large excess would visit many small deficits in turn, a few each round. So
some rounds are mirrored, and the deficits come to it together. It would also fill many narrow arcs
in turn, so other rounds spread it over all of them at once.

Every push either empties a node or fills an arc exactly, so the polynomial bound on their number
holds under rounding. In practice a cut takes a few rounds of O(m) each.

After Goldberg and Tarjan's method, with the heuristics of Cherkassky and Goldberg.
"""

from solver._algorithms.jit import inline
from solver._algorithms.network import (
    CUT_OFF,
    HEADROOM,
    NOBODY,
    Indices,
    Network,
    arcs_from,
    queue_deficits,
    room,
    send,
)

# Most cuts end within so many plain rounds. Cycles follow, each mirrored between two of its turns.
PLAIN_ROUNDS, CYCLE, MIRROR, UNMIRROR = 8, 6, 0, 2
# These turns spread, after so many cycles: few cuts of an image last that long, or would gain.
SPREADS, CYCLES_BEFORE_SPREADING = (1, 3), 3
# A round may raise one node in so many, and only until it has looked at each arc so many times.
# A hub looks through all its arcs whenever a raised neighbour hands it something.
NODES_PER_RAISE, LOOKS_PER_ARC = 8, 2


@inline
def is_spreading(rounds: int, size: int) -> bool:
    """Whether the round after so many, among so many nodes, is for `spread` instead of `drain`."""
    return (
        rounds >= PLAIN_ROUNDS + CYCLES_BEFORE_SPREADING * CYCLE and _turn(rounds, size) in SPREADS
    )


@inline
def _turn(rounds: int, size: int) -> int:
    """The place in the cycle. Only plain rounds are sure to end, so after `size` cycles all are."""
    cycle, turn = divmod(rounds - PLAIN_ROUNDS, CYCLE)
    return turn if 0 <= cycle < size else CYCLE - 1


@inline
def drain(network: Network, nodes: Indices, arcs: int, rounds: int) -> bool:
    """Move excess among `nodes` for one more round, after so many. Returns whether that is the end.

    They have so many `arcs`, of which those to other nodes are frozen. At the end the height is
    CUT_OFF at just those nodes that have no open path to a deficit.
    """
    turn = _turn(rounds, nodes.size)
    if turn in (MIRROR, UNMIRROR):
        _mirror(network, nodes)
    return not _run_downhill(network, nodes, arcs) and not MIRROR <= turn < UNMIRROR


@inline
def _run_downhill(network: Network, nodes: Indices, arcs: int) -> bool:
    """Measure the heights and let the excess run down them. Returns whether any could."""
    highest, tallest = _measure_heights(network, nodes)
    if highest < 0:
        return False
    raises_left, looks_left = nodes.size // NODES_PER_RAISE, LOOKS_PER_ARC * arcs
    while highest >= 0:
        v = network.waiting[highest]
        if v == NOBODY:
            highest -= 1
            continue
        network.waiting[highest] = network.behind[v]
        while True:
            needed = _push(network, v)
            looks_left -= network.first[v + 1] - network.first[v]
            spent = raises_left == 0 or looks_left < 0
            if network.excess[v] == 0 or needed > tallest + HEADROOM or spent:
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
    excess, height = network.excess, network.height
    lowest = CUT_OFF
    for arc in arcs_from(network, v):
        if room(network, arc) <= 0:
            continue
        u = network.head[arc]
        if height[u] >= height[v]:
            lowest = min(lowest, height[u])
            continue
        had_none = excess[u] <= 0
        send(network, v, arc, excess[v])
        if had_none and excess[u] > 0:
            _enlist(network, u)
        if excess[v] == 0:
            break
    return lowest + 1


@inline
def _measure_heights(network: Network, nodes: Indices) -> tuple[int, int]:
    """Search breadth first from the deficits, and enlist the nodes with excess that are reached.

    Returns the greatest height with excess, or -1, and the greatest height of all.
    """
    excess, height, queue = network.excess, network.height, network.queue
    found = queue_deficits(network, nodes)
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
