"""A graph's fit as tables, and a script that computes it again."""

import numpy as np

from explorer.boards.board import File
from explorer.boards.graph.network import network_of
from explorer.boards.graph.scene import problem_of
from explorer.boards.graph.state import Drawing
from explorer.boards.results import Result, fit_files
from explorer.data.takeaway import csv_file

_SETUP = """edges = pd.read_csv(folder / "edges.csv")
graph = sv.Graph(len(table), edges[["from_row", "to_row"]] - 1)"""


def _result(drawing: Drawing) -> Result:
    network = network_of(drawing)
    names = {"name": np.array(network.names)}
    return Result(problem_of(drawing, network), drawing.family, drawing.parameter, names)


def _edges(drawing: Drawing) -> File:
    network = network_of(drawing)
    names, (tails, heads) = np.array(network.names), network.edges.T
    edges = {"from": names[tails], "to": names[heads], "from_row": tails + 1, "to_row": heads + 1}
    return File("edges.csv", csv_file(edges))


FILES = {**fit_files(_result, _SETUP), "Edges as CSV": _edges}
