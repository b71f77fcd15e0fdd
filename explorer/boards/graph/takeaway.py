"""A graph's fit as tables, and a script that computes it again."""

import numpy as np

from explorer.boards.graph.scene import scene_of
from explorer.boards.graph.state import Drawing
from explorer.boards.results import Files, fit_files
from explorer.data.takeaway import csv_file

_SETUP = """edges = pd.read_csv(folder / "edges.csv")
graph = sv.Graph(len(table), edges[["from_row", "to_row"]] - 1)"""


def files(drawing: Drawing) -> Files:
    scene = scene_of(drawing)
    names, (tails, heads) = np.array(scene.network.names), scene.network.edges.T
    edges = {"from": names[tails], "to": names[heads], "from_row": tails + 1, "to_row": heads + 1}
    fitted = fit_files(scene.network.data, scene.fit, {"name": names}, setup=_SETUP)
    return fitted | {"Edges as CSV": ("edges.csv", lambda: csv_file(edges))}
