import runpy

import numpy as np
import pandas as pd
import pytest

from explorer.boards.graph import takeaway as graph
from explorer.boards.graph.state import Drawing, Node
from explorer.boards.image import takeaway as image
from explorer.boards.image.state import Photo
from explorer.boards.table import takeaway as table
from explorer.boards.table.state import Edit, Grid


@pytest.mark.parametrize(
    ("board", "state"),
    [
        (graph, Drawing(penalty="isotonic")),
        (graph, Drawing(nodes=(Node(0, 0, 1.0),), edges=())),
        (graph, Drawing(example="sids", penalty="sparse-fused", family="poisson")),
        (image, Photo(side=12, noise="binary", family="binomial")),
        (table, Grid(example="esoph", family="binomial", edits=(Edit(1, 1, 0, 0),))),
    ],
)
def test_the_script_reproduces_the_table(board, state, tmp_path):
    for make in board.FILES.values():
        name, content, _ = make(state)
        (tmp_path / name).write_bytes(content)
    fit = runpy.run_path(str(tmp_path / "fit.py"))["fit"]
    np.testing.assert_allclose(fit.mean.ravel(), pd.read_csv(tmp_path / "fit.csv")["mean"])
