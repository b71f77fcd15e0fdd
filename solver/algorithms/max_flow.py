"""A maximum flow from nodes with excess to nodes in deficit, and the minimum cut that stops it.

Push-relabel, first in first out, with global relabelling. Every push either empties a node or
fills an arc exactly, so the O(n^3) bound on their number survives rounding.

Goldberg and Tarjan (1988), "A new approach to the maximum-flow problem".
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from solver.algorithms.jit import kernel
from solver.arrays import Floats, Ints

# Unsigned, which spares every look-up the test for counting from the end.
Indices: TypeAlias = NDArray[np.uint32]

CUT_OFF = 2**31


class Network(NamedTuple):
    """Arcs in opposite pairs. Those that leave node v are first[v]:first[v + 1]."""

    first: Indices
    head: Indices
    mate: Indices  # the opposite arc
    capacity: Floats
    flow: Floats  # flow[arc] == -flow[mate[arc]] <= capacity[arc]
    excess: Floats
    height: Indices  # at most the number of open arcs on the way to a deficit
    queue: Indices


@kernel
def build_network(n: int, edges: Ints, lower: Floats, upper: Floats) -> tuple[Network, Indices]:
    """A network at rest, and for each edge (i, j) its arc j -> i, whose flow the bounds limit."""
    m = len(edges)
    first = np.zeros(n + 1, np.uint32)
    for e in range(m):
        first[edges[e, 0]] += 1
        first[edges[e, 1]] += 1
    for v in range(n):
        first[v + 1] += first[v]
    head, mate = np.empty(2 * m, np.uint32), np.empty(2 * m, np.uint32)
    capacity, arcs = np.empty(2 * m), np.empty(m, np.uint32)
    for e in range(m):
        i, j = edges[e, 0], edges[e, 1]
        first[i] -= 1
        forth = first[i]
        first[j] -= 1
        back = arcs[e] = first[j]
        head[forth], mate[forth], capacity[forth] = j, back, -lower[e]
        head[back], mate[back], capacity[back] = i, forth, upper[e]
    height, queue = np.empty(n, np.uint32), np.empty(n + 1, np.uint32)
    return Network(first, head, mate, capacity, np.zeros(2 * m), np.zeros(n), height, queue), arcs


@kernel
def drain(network: Network, nodes: Indices) -> None:
    """Move all the excess that can move among `nodes`, which no open arc enters or leaves.

    Afterwards the height is CUT_OFF at just those nodes that have no open path to a deficit.
    """
    first, head, mate, capacity, flow, excess, height, queue = network
    size = nodes.size
    while True:
        reached = _measure_heights(network, nodes)
        waiting = 0
        for k in range(reached):
            if excess[queue[k]] > 0:
                queue[waiting] = queue[k]
                waiting += 1
        if waiting == 0:
            return
        for k in range(waiting // 2):
            queue[k], queue[waiting - 1 - k] = queue[waiting - 1 - k], queue[k]
        front, back, relabels = 0, waiting, 0
        while front != back and relabels < size:
            v = queue[front]
            front = front + 1 if front < size else 0
            while excess[v] > 0 and height[v] < size:
                lowest = CUT_OFF - 1
                for arc in range(first[v], first[v + 1]):
                    room = capacity[arc] - flow[arc]
                    if room <= 0:
                        continue
                    u = head[arc]
                    if height[u] >= height[v]:
                        lowest = min(lowest, height[u])
                        continue
                    amount = min(room, excess[v])
                    flow[arc] = capacity[arc] if amount == room else flow[arc] + amount
                    flow[mate[arc]] = -flow[arc]
                    if -amount < excess[u] <= 0:
                        queue[back] = u
                        back = back + 1 if back < size else 0
                    excess[u] += amount
                    excess[v] -= amount
                    if excess[v] == 0:
                        break
                else:
                    height[v] = lowest + 1
                    relabels += 1


@kernel
def _measure_heights(network: Network, nodes: Indices) -> int:
    """Search breadth first from the deficits. Leaves the nodes reached in the queue; how many."""
    first, head, mate, capacity, flow, excess, height, queue = network
    reached = 0
    for v in nodes:
        height[v] = CUT_OFF
        if excess[v] < 0:
            height[v] = 0
            queue[reached] = v
            reached += 1
    done = 0
    while done < reached:
        v = queue[done]
        done += 1
        for arc in range(first[v], first[v + 1]):
            u = head[arc]
            if height[u] == CUT_OFF and -flow[arc] < capacity[mate[arc]]:
                height[u] = height[v] + 1
                queue[reached] = u
                reached += 1
    return reached
