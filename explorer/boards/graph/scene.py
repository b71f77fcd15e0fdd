"""The mathematics of a graph, ready to draw."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import solver as sv
from explorer.boards.descent import descend
from explorer.boards.fitted import Problem
from explorer.boards.graph.network import Network, network_of
from explorer.boards.graph.state import Drawing
from explorer.data.penalties import PENALTIES
from explorer.data.store import results

MAX_STEPS = 60
# Nearer than this, relative to the data, a screen cannot tell a value from its goal.
ARRIVED = 2e-3


class Scene(NamedTuple):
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


def problem_of(drawing: Drawing, network: Network) -> Problem:
    lam = network.usual_lam if drawing.lam is None else drawing.lam
    sparsity = network.usual_lam if drawing.sparsity is None else drawing.sparsity
    return Problem(network.data, drawing.penalty, lam, sparsity)


def scene_of(drawing: Drawing) -> Scene:
    network = network_of(drawing)
    problem = problem_of(drawing, network)
    fit = problem.solve(drawing.family, drawing.parameter)
    key = "group", len(network.names), network.edges.tobytes(), PENALTIES[drawing.penalty].sparse
    group = results.remember(key, 4 * network.edges.nbytes, lambda: problem.penalty.group())
    values, (tails, heads) = network.data.values, network.edges.T
    return Scene(
        network,
        problem,
        fit,
        group,
        fit.labels[tails] == fit.labels[heads],
        (values[tails] > values[heads]) & drawing.directed,
        (fit.mean[tails] > fit.mean[heads]) & drawing.directed,
    )


@lru_cache(maxsize=64)
def descent_of(drawing: Drawing) -> sv.Descent | None:
    """The walk to the least-squares fit of a drawn graph, if that is the fit on show."""
    if not (drawing.editable and drawing.edges):
        return None
    scene = scene_of(drawing)
    values, penalty = scene.network.data.values, scene.problem.penalty
    path = descend(values, penalty, ARRIVED, order="greedy", max_steps=MAX_STEPS)
    return path if np.allclose(path.target, scene.fit.mean) else None
