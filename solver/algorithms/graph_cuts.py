"""Least squares on any graph, with a charge on each edge's difference, by minimum cuts.

Try one level for a whole connected group of nodes: the best constant. Each node is then left with
a force, and edges carry force up to their bounds. If a flow balances every node, the group is one
piece of the fit. If not, the minimum cut parts the nodes above that level from those below. Its
edges stay full for good, so the two sides are separate problems, which inherit the flow.

There are fewer than 2n cuts, and in practice O(log n) rounds over the graph.

Hochbaum (2001), "An efficient algorithm for image segmentation, Markov random fields and related
problems". Chambolle and Darbon (2009), "On total variation minimization and surface evolution
using parametric maximum flows".
"""

import numpy as np

from solver.algorithms.jit import kernel, read_only
from solver.algorithms.max_flow import CUT_OFF, Indices, Network, build_network, drain
from solver.algorithms.pieces import level
from solver.arrays import Floats, Ints


def fuse_graph(
    x: Floats,
    weights: Floats,
    edges: Ints,
    lower: Floats,
    upper: Floats,
    pull: Floats | None = None,
) -> tuple[Floats, Floats]:
    """Minimise sum(w (t - x)^2 / 2 + pull t) + sum(max(lower d, upper d)), d = t[j] - t[i]."""
    network, arcs = build_network(x.size, read_only(edges), read_only(lower), read_only(upper))
    pull = np.zeros(x.size) if pull is None else pull
    mean = float(weights @ x / weights.sum())
    fit = _divide(network, read_only(x), read_only(weights), read_only(pull), mean)
    return fit, network.flow[arcs].clip(lower, upper)


@kernel
def _divide(network: Network, x: Floats, weights: Floats, pull: Floats, mean: float) -> Floats:
    first, head, mate, capacity, flow, excess, height, queue = network
    n = x.size
    fit = np.empty(n)
    order = np.arange(n).astype(np.uint32)
    seen = np.zeros(n, np.bool_)
    height[:] = 0
    groups = [(0, n, -np.inf, np.inf)]
    groups.pop()
    _split(network, order, 0, n, -np.inf, np.inf, np.inf, seen, groups)
    while groups:
        start, stop, floor, ceiling = groups.pop()
        nodes = order[start:stop]
        heaviest = nodes[0]
        for v in nodes:
            if weights[v] > weights[heaviest]:
                heaviest = v
        anchor, weight, moment, outflow = x[heaviest], 0.0, 0.0, 0.0
        for v in nodes:
            weight += weights[v]
            moment += weights[v] * (x[v] - anchor) - pull[v]
            sent = 0.0
            for arc in range(first[v], first[v + 1]):
                sent += flow[arc]
                if capacity[arc] == -capacity[mate[arc]]:
                    outflow += flow[arc]
            excess[v] = -sent - pull[v]
        moment -= outflow
        offset = moment / weight if weight > 0 else 0.0
        for v in nodes:
            excess[v] += weights[v] * (x[v] - anchor - offset)
        value = min(max(level(anchor, weight, moment) if weight > 0 else mean, floor), ceiling)
        drain(network, nodes)
        above = 0
        for v in nodes:
            above += height[v] == CUT_OFF
        if 0 < above < nodes.size:
            _split(network, order, start, stop, floor, value, ceiling, seen, groups)
        else:
            if weight == 0 and moment != 0:
                value = ceiling if moment > 0 else floor
            for v in nodes:
                fit[v] = value
    return fit


@kernel
def _split(
    network: Network,
    order: Indices,
    start: int,
    stop: int,
    floor: float,
    value: float,
    ceiling: float,
    seen: Floats,
    groups: list[tuple[int, int, float, float]],
) -> None:
    first, head, mate, capacity, flow, excess, height, queue = network
    for k in range(start, stop):
        queue[k] = order[k]
        seen[order[k]] = False
    done = found = start
    for seed in queue[start:stop]:
        if seen[seed]:
            continue
        begin, above = found, height[seed] == CUT_OFF
        order[found], seen[seed] = seed, True
        found += 1
        while done < found:
            v = order[done]
            done += 1
            for arc in range(first[v], first[v + 1]):
                u = head[arc]
                if capacity[arc] == -capacity[mate[arc]]:
                    continue
                if (height[u] == CUT_OFF) != above:
                    capacity[arc], capacity[mate[arc]] = flow[arc], -flow[arc]
                elif not seen[u]:
                    order[found], seen[u] = u, True
                    found += 1
        groups.append((begin, found, value, ceiling) if above else (begin, found, floor, value))
