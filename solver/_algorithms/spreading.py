"""Sending a large excess through many narrow arcs at once.

Shortest paths take it to the nearest narrow arc, fill that, and must be measured again to find the
next: a round for each rung of a ladder. So here only narrow arcs have length, and wide ones join
their nodes into a plateau. An excess fills the deficits and the ways down all over its plateau,
supplied along a tree of wide arcs. Time is O(m).

After the binary lengths of Goldberg and Rao.
"""

from solver._algorithms.jit import inline, kernel
from solver._algorithms.network import (
    CUT_OFF,
    NOBODY,
    Indices,
    Network,
    arcs_from,
    queue_deficits,
    room,
    send,
)

# An excess is large from this share of the largest. Smaller ones would break up its plateau.
LARGE = 1 / 16
# No one width suits every graph. Attempts take these in turn, as shares of the largest excess.
WIDTHS = (1.0, 1 / 8, 1 / 64, 1 / 512)


@kernel
def spread(network: Network, nodes: Indices, attempt: int) -> None:
    """Spread the large excesses among `nodes`, whose heights show which are cut off."""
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
    start, found, height = 0, queue_deficits(network, nodes), 0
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
