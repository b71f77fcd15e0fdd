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

from solver._algorithms.jit import inline, kernel
from solver._algorithms.network import CUT_OFF, HEADROOM, NOBODY, Indices, Network, arcs_from

# Most cuts end within so many plain rounds. Cycles follow, each mirrored between two of its turns.
PLAIN_ROUNDS, CYCLE, MIRROR, UNMIRROR = 8, 6, 0, 2
# These turns spread, after so many cycles: few cuts of an image last that long, or would gain.
SPREADS, CYCLES_BEFORE_SPREADING = (1, 3), 3
# A round may raise one node in so many, and only until it has looked at each arc so many times.
# A hub looks through all its arcs whenever a raised neighbour hands it something.
NODES_PER_RAISE, LOOKS_PER_ARC = 8, 2
# An excess is large from this share of the largest. Smaller ones would break up its plateau.
LARGE = 1 / 16
# No one width suits every graph. Attempts take these in turn, as shares of the largest excess.
WIDTHS = (1.0, 1 / 8, 1 / 64, 1 / 512)


@inline
def is_spreading(rounds: int, size: int) -> bool:
    """Whether the round after so many, among so many nodes, is for `spread` instead of `drain`."""
    first = PLAIN_ROUNDS + CYCLES_BEFORE_SPREADING * CYCLE
    return rounds >= first and _turn(rounds, size) in SPREADS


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
    highest, tallest = _measure_heights(network, nodes)
    if highest < 0:
        return not MIRROR <= turn < UNMIRROR  # A mirrored network must first be turned back.

    # The excess runs downhill, from the highest node first.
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
    return False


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
    found = _queue_deficits(network, nodes)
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


@kernel
def spread(network: Network, nodes: Indices, attempt: int) -> None:
    """Spread the large excesses among `nodes`, whose heights show which are cut off.

    Shortest paths take an excess to the nearest narrow arc, fill that, and must be measured again
    to find the next: a round for each rung of a ladder. So here only narrow arcs have length, after
    Goldberg and Rao, and wide ones join their nodes into a plateau. An excess fills the deficits
    and the ways down all over its plateau, supplied along a tree of wide arcs. Time is O(m).
    """
    excess, height = network.excess, network.height
    largest = 0.0
    for v in nodes:
        network.way_in[v] = NOBODY
        if height[v] != CUT_OFF:
            largest = max(largest, excess[v])
    wide = largest * WIDTHS[attempt % len(WIDTHS)]
    if wide == 0:
        return
    _measure_plateaus(network, nodes, wide)
    for v in nodes:
        if excess[v] >= LARGE * largest and height[v] != CUT_OFF and network.way_in[v] == NOBODY:
            _flood(network, v, min(excess[v], wide))


@inline
def _measure_plateaus(network: Network, nodes: Indices, wide: float) -> None:
    """Set each height to the fewest arcs with no more room than `wide` on the way to a deficit."""
    start, found, height = 0, _queue_deficits(network, nodes), 0
    while start < found:
        stop = start
        while stop < found:
            found = _queue_senders(network, network.queue[stop], wide, height, found)
            stop += 1
        height += 1
        for v in network.queue[start:stop]:
            found = _queue_senders(network, v, 0.0, height, found)
        start = stop


@inline
def _queue_senders(network: Network, v: int, amount: float, height: int, found: int) -> int:
    """Queue, at this height, the new nodes that can send v over `amount`. Returns the new count."""
    for arc in arcs_from(network, v):
        u = network.head[arc]
        if network.height[u] == CUT_OFF and network.flow[arc] - network.least[arc] > amount:
            network.height[u], network.queue[found] = height, u
            found += 1
    return found


@inline
def _flood(network: Network, root: int, wide: float) -> None:
    """Spend the root's excess outwards, over the part of its plateau that is not yet taken."""
    excess, height, queue, way_in = network.excess, network.height, network.queue, network.way_in
    queue[0], way_in[root] = root, 0  # Any arc will do to mark the root as taken.
    done, found, left = 0, 1, excess[root]
    while done < found and left > 0:
        v = queue[done]
        done, left = done + 1, left + min(excess[v], 0.0)
        for arc in arcs_from(network, v):
            u = network.head[arc]
            if height[u] < height[root] and left > 0:
                left -= send(network, v, arc, left)
            elif height[u] == height[root] and way_in[u] == NOBODY and room(network, arc) >= wide:
                way_in[u], queue[found] = arc, u
                found += 1

    # Each node has spent on credit, which its parent now makes good as far as the arc allows.
    for k in range(done - 1, 0, -1):
        v = queue[k]
        if excess[v] < 0:
            send(network, network.head[network.mate[way_in[v]]], way_in[v], -excess[v])


@inline
def room(network: Network, arc: int) -> float:
    space: float = network.most[arc] - network.flow[arc]
    return space


@inline
def send(network: Network, v: int, arc: int, offered: float) -> float:
    """Move as much of `offered` from v as the arc takes, and return it. An arc fills exactly."""
    flow, space = network.flow, room(network, arc)
    amount = min(space, offered)
    flow[arc] = network.most[arc] if amount == space else flow[arc] + amount
    flow[network.mate[arc]] = -flow[arc]
    network.excess[network.head[arc]] += amount
    network.excess[v] -= amount
    return amount


@inline
def _queue_deficits(network: Network, nodes: Indices) -> int:
    """Start a search: queue the deficits at height 0, and cut off the rest. Returns how many."""
    found = 0
    for v in nodes:
        network.height[v] = 0 if network.excess[v] < 0 else CUT_OFF
        network.queue[found] = v
        found += network.excess[v] < 0
    return found
