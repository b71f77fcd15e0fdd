"""Least squares on any graph, with a charge on each edge's difference, by minimum cuts.

Try one level for a whole connected group of nodes: the best constant. Each node is then left with
a weighted residual, its excess, which edges can carry away up to their bounds. If a flow balances
every node, the group is one piece of the fit. If not, the minimum cut parts the nodes above that
level from those below. Its edges stay full for good, so the two sides are separate problems, which
inherit the flow.

There are fewer than 2n cuts, and in practice O(log n) rounds over the graph.

After the parametric cuts of Hochbaum, and of Chambolle and Darbon.
"""

from typing import NamedTuple, TypeAlias

import numpy as np

from solver._algorithms.jit import SLICE, inline, kernel, read_only
from solver._algorithms.max_flow import CYCLE, PLAIN_ROUNDS, drain, is_spreading, spread
from solver._algorithms.network import CUT_OFF, NOBODY, Indices, Network, arcs_from, build_network
from solver._algorithms.pieces import ROUNDING, level
from solver._base.arrays import Floats, Ints
from solver._base.progress import checkpoint

# x, the weights, the linear term and the overall mean.
Data: TypeAlias = tuple[Floats, Floats, Floats, float]
# The cut under way: the rounds so far, and its group's number of arcs, level, weight and moment.
Trial: TypeAlias = tuple[int, int, float, float, float]
NO_TRIAL: Trial = (0, 0, 0.0, 0.0, 0.0)


class Groups(NamedTuple):
    """A stack of connected groups of nodes still to be fitted, with the lowest on top.

    Group g is nodes[ends[g]:ends[g + 1]], and earlier cuts confine it between floor and ceiling.
    """

    nodes: Indices
    ends: Indices
    floor: Floats
    ceiling: Floats
    label: Indices  # scratch: the group of each node


def fuse_graph(
    x: Floats, weights: Floats, edges: Ints, lower: Floats, upper: Floats, linear: Floats | None
) -> tuple[Floats, Floats]:
    """Minimise sum(w (t - x)^2 / 2 + linear t) + sum(max(lower d, upper d)), d = t[j] - t[i].

    Returns t and the dual alpha. That lies within the bounds, is `upper` where d > 0 and `lower`
    where d < 0, and satisfies w (x - t) - linear = D' alpha, where D t = d.

    The nodes of one piece get identical values. Nodes of no weight join a neighbour's piece, or
    failing that get the overall mean; they are infinite if `linear` drives them without bound.
    """
    n = x.size
    checkpoint(0)
    network, arcs = build_network(n, edges, lower, upper)
    checkpoint(0)
    everyone, ends = np.arange(n, dtype=np.uint32), np.zeros(n + 1, np.uint32)
    groups = Groups(everyone, ends, np.empty(n), np.empty(n), np.empty(n, np.uint32))
    groups.ends[1], groups.floor[0], groups.ceiling[0] = n, -np.inf, np.inf
    linear = np.zeros(n) if linear is None else linear
    mean = float((weights * x).sum() / weights.sum())
    fit = np.full(n, np.nan)
    data = read_only(x), read_only(weights), read_only(linear), mean
    depth, trial = _divide(network, groups, data, fit, -1, NO_TRIAL, SLICE)
    while depth > 0:
        checkpoint(_share_done(groups, depth))
        nodes, rounds = groups.nodes[groups.ends[depth - 1] : groups.ends[depth]], trial[0]
        if is_spreading(rounds, nodes.size):
            # From here, so that the many graphs that never need it do not wait for it to compile.
            spread(network, nodes, (rounds - PLAIN_ROUNDS) // CYCLE)
            trial = (rounds + 1, *trial[1:])
        depth, trial = _divide(network, groups, data, fit, depth, trial, SLICE)
    return fit, network.flow[arcs].clip(lower, upper)


def _share_done(groups: Groups, depth: int) -> float:
    """Supposing that a group of k nodes has k log k work ahead, as when every cut halves it."""
    sizes, n = np.diff(groups.ends[: depth + 1]), groups.nodes.size
    return float(1 - np.sum(sizes * np.log1p(sizes)) / (n * np.log1p(n)))


@kernel
def _divide(
    network: Network, groups: Groups, data: Data, fit: Floats, depth: int, trial: Trial, steps: int
) -> tuple[int, Trial]:
    """Take about so many steps, or stop at a round that spreads.

    Returns the stack's depth, which is -1 before the first call, and the trial.
    """
    x, weights, linear, mean = data
    if depth < 0:
        # Every node starts below a cut at infinity, which splits the graph into its components.
        depth = _split(network, groups, 0, np.inf)
        steps -= network.head.size
    rounds, arcs, value, weight, moment = trial
    while depth > 0 and steps > 0:
        nodes = groups.nodes[groups.ends[depth - 1] : groups.ends[depth]]
        floor, ceiling = groups.floor[depth - 1], groups.ceiling[depth - 1]
        if rounds == 0:
            anchor, weight, moment, terms, arcs = _balance(network, nodes, x, weights, linear)
            value = level(anchor, weight, moment) if weight > 0 else mean
            # Rounding must neither cross an earlier cut nor part two pieces that are tied at it.
            tie = ROUNDING * (abs(value) + terms / weight) if weight > 0 and moment != 0 else 0.0
            value = floor if value <= floor + tie else ceiling if value >= ceiling - tie else value

        drained = nodes.size == 1
        while steps > 0 and not (drained or is_spreading(rounds, nodes.size)):
            drained = drain(network, nodes, arcs, rounds)
            rounds, steps = rounds + 1, steps - nodes.size - arcs
        if not drained:
            break
        depth, rounds, above = depth - 1, 0, 0
        for v in nodes:
            above += network.height[v] == CUT_OFF
        if 0 < above < nodes.size:
            depth = _split(network, groups, depth, value)
            continue
        if weight == 0 and moment != 0:
            value = ceiling if moment > 0 else floor
        elif weight == 0:
            value = _highest_neighbour(network, nodes, fit, floor, value)
        for v in nodes:
            fit[v] = value
    return depth, (rounds, arcs, value, weight, moment)


@inline
def _balance(
    network: Network, nodes: Indices, x: Floats, weights: Floats, linear: Floats
) -> tuple[float, float, float, float, int]:
    """Set each node's excess to its residual at the group's best common level.

    Returns the group's anchor, weight and moment, the size of that moment's terms, and its arcs.
    """
    heaviest = nodes[0]
    for v in nodes:
        if weights[v] > weights[heaviest]:
            heaviest = v
    anchor = x[heaviest]
    weight = moment = terms = outflow = 0.0
    arcs = 0
    for v in nodes:
        residual = weights[v] * (x[v] - anchor) - linear[v]
        weight, moment, terms = weight + weights[v], moment + residual, terms + abs(residual)
        arcs += network.first[v + 1] - network.first[v]
        sent = 0.0
        for arc in arcs_from(network, v):
            sent += network.flow[arc]
            outflow += network.flow[arc] * _is_frozen(network, arc)
        network.excess[v] = residual - sent
    moment -= outflow
    if weight > 0:
        offset = moment / weight
        for v in nodes:
            network.excess[v] -= weights[v] * offset
    return anchor, weight, moment, terms, arcs


@inline
def _split(network: Network, groups: Groups, depth: int, value: float) -> int:
    """Replace group `depth` by the connected parts of its cut at `value`. Returns the new depth."""
    nodes = groups.nodes[groups.ends[depth] : groups.ends[depth + 1]]
    floor, ceiling = groups.floor[depth], groups.ceiling[depth]
    label, ends, queue = groups.label, groups.ends, network.queue
    for v in nodes:
        label[v] = NOBODY
    bottom = depth
    for above in (True, False):
        for v in nodes:
            if label[v] == NOBODY and (network.height[v] == CUT_OFF) == above:
                ends[depth + 1] = ends[depth] + _label_component(network, v, label, depth)
                groups.floor[depth] = value if above else floor
                groups.ceiling[depth] = ceiling if above else value
                depth += 1

    # A counting sort keeps each group in order of index, and so its passes in order of memory.
    for k in range(nodes.size):
        queue[k] = nodes[k]
    for g in range(depth, bottom, -1):
        ends[g] = ends[g - 1]
    for v in queue[: nodes.size]:
        groups.nodes[ends[label[v] + 1]] = v
        ends[label[v] + 1] += 1
    return depth


@inline
def _label_component(network: Network, seed: int, label: Indices, group: int) -> int:
    """Label all that is connected to `seed` on its side of the cut, and freeze the way out."""
    height, queue = network.height, network.queue
    above = height[seed] == CUT_OFF
    queue[0], label[seed] = seed, group
    done, size = 0, 1
    while done < size:
        v = queue[done]
        done += 1
        for arc in arcs_from(network, v):
            u = network.head[arc]
            if (height[u] == CUT_OFF) != above:
                for held in (np.uint32(arc), network.mate[arc]):
                    network.least[held] = network.most[held] = network.flow[held]
            # As in the search for heights, arithmetic stands in for a branch.
            is_new = (label[u] == NOBODY) & (not _is_frozen(network, arc))
            label[u] -= is_new * (NOBODY - group)
            queue[size] = u
            size += is_new
    return size


@inline
def _is_frozen(network: Network, arc: int) -> bool:
    """Whether a cut has crossed the arc, which holds it and its mate at their flow for good."""
    return bool(network.least[arc] == network.most[arc])


@inline
def _highest_neighbour(
    network: Network, nodes: Indices, fit: Floats, floor: float, default: float
) -> float:
    """The highest value next to `nodes` and not above `floor`, all of which are fitted by now."""
    highest = -np.inf
    for v in nodes:
        for arc in arcs_from(network, v):
            if highest < fit[network.head[arc]] <= floor:
                highest = fit[network.head[arc]]
    return highest if highest > -np.inf else default
