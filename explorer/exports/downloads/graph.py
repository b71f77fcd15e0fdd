"""A graph's fit as tables, and a script that computes it again."""

import numpy as np

from explorer.boards.graph.fitted import problem_of
from explorer.boards.graph.network import network_of
from explorer.boards.graph.state import GraphState
from explorer.exports.downloads import File
from explorer.exports.downloads.fits import Result, fit_files
from explorer.exports.tables import csv_file

_SETUP = """edges = pd.read_csv(folder / "edges.csv")
graph = sv.Graph(len(table), edges[["from_row", "to_row"]] - 1)"""


def _result(state: GraphState) -> Result:
    network = network_of(state)
    names = {"name": np.array(network.names)}
    return Result(problem_of(state, network), state.family, state.parameter, names)


def _edges(state: GraphState) -> File:
    network = network_of(state)
    names, (tails, heads) = np.array(network.names), network.edges.T
    edges = {"from": names[tails], "to": names[heads], "from_row": tails + 1, "to_row": heads + 1}
    return File("edges.csv", csv_file(edges))


FILES = {**fit_files(_result, _SETUP), "Edges as CSV": _edges}
