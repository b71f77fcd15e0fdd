import io
import runpy

import numpy as np
import pandas as pd
import pytest
from msgspec.structs import replace

import solver as sv
from explorer.boards.graph.state import GraphState, Node
from explorer.boards.image.state import ImageState
from explorer.boards.signal.sources import series_of
from explorer.boards.signal.state import Signal
from explorer.boards.table.state import Edit, TableState
from explorer.exports.downloads import downloads_of, graph, image, table


@pytest.mark.parametrize(
    ("board", "state"),
    [
        (graph, GraphState(penalty="isotonic")),
        (graph, GraphState(nodes=(Node(0, 0, 1.0),), edges=())),
        (graph, GraphState(example="sids", penalty="sparse-fused", family="poisson")),
        (image, ImageState(side=12, noise="binary", family="binomial")),
        (table, TableState(example="esoph", family="binomial", edits=(Edit(1, 1, 0, 0),))),
    ],
)
def test_the_script_reproduces_the_table(board, state, tmp_path):
    for make in board.FILES.values():
        name, content, _ = make(state)
        (tmp_path / name).write_bytes(content)
    fit = runpy.run_path(str(tmp_path / "fit.py"))["fit"]
    np.testing.assert_allclose(fit.mean.ravel(), pd.read_csv(tmp_path / "fit.csv")["mean"])


def table_of(signal):
    return pd.read_csv(io.BytesIO(downloads_of("signal")["Fit as CSV"](signal).content))


def test_a_file_holds_the_fit_on_show_and_names_its_model():
    signal = Signal(source="coal", penalty="linear", family="poisson", lam=80)
    counts = series_of(signal).values
    for view, family in {"fit": sv.Poisson(), "descent": sv.Gaussian()}.items():
        found = table_of(replace(signal, view=view))
        assert found["mean"].to_numpy() == pytest.approx(
            sv.fit(counts, sv.TrendFilter(80), family).mean
        )
        model = found[["family", "penalty", "lambda"]].drop_duplicates().to_numpy().tolist()
        assert model == [[family.name, "Trend filter, linear", 80]]


def test_families_side_by_side_each_get_their_columns():
    found = table_of(Signal(source="coal", view="families", compared=("gaussian", "poisson")))
    assert found["natural_poisson"].to_numpy() == pytest.approx(np.log(found["mean"]))
