"""The mathematics of a graph, ready to draw."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import solver as sv
from explorer.boards.graph.network import Network, network_of
from explorer.boards.graph.state import GraphState
from explorer.boards.shared.descent import descend
from explorer.boards.shared.fitting import Problem
from explorer.storage.cache import cached

MAX_STEPS = 60
# Of a group, with the edges that it keeps.
BYTES_A_RANK = 400
# Nearer than this, relative to the data, a screen cannot tell a value from its goal.
ARRIVED = 2e-3


class FittedGraph(NamedTuple):
    network: Network
    problem: Problem
    fit: sv.Fit
    group: sv.ReflectionGroup
    level: NDArray[np.bool_]
    """For each edge, whether the fit is the same at both ends."""
    violated: NDArray[np.bool_]
    """For each arrow, whether the data fall along it."""
    still_violated: NDArray[np.bool_]
    """For each arrow, whether the fit falls along it."""


def problem_of(state: GraphState, network: Network) -> Problem:
    lam = network.usual_lam if state.lam is None else state.lam
    sparsity = network.usual_lam if state.sparsity is None else state.sparsity
    return Problem(network.data, state.penalty, lam, sparsity)


def fitted_graph(state: GraphState) -> FittedGraph:
    network = network_of(state)
    problem = problem_of(state, network)
    fit = problem.solve(state.family, state.parameter)
    group = _group(replace(problem, lam=1, sparsity=1).penalty)
    values, (tails, heads) = network.data.values, network.edges.T
    return FittedGraph(
        network,
        problem,
        fit,
        group,
        fit.labels[tails] == fit.labels[heads],
        (values[tails] > values[heads]) & state.directed,
        (fit.mean[tails] > fit.mean[heads]) & state.directed,
    )


@cached(lambda group: BYTES_A_RANK * group.rank)
def _group(penalty: sv.Penalty) -> sv.ReflectionGroup:
    return penalty.group()


@lru_cache(maxsize=64)
def descent_of(state: GraphState) -> sv.Descent | None:
    """The walk to the least-squares fit of a drawn graph, if that is the fit on show."""
    if not (state.editable and state.edges):
        return None
    fitted = fitted_graph(state)
    values, penalty = fitted.network.data.values, fitted.problem.penalty
    path = descend(values, penalty, ARRIVED, order="greedy", max_steps=MAX_STEPS)
    return path if np.allclose(path.target, fitted.fit.mean) else None
