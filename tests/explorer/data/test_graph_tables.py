import numpy as np
import pytest
from scipy.spatial.distance import pdist

import solver as sv
from explorer.boards.core.board import Viewport
from explorer.boards.graph import BOARD
from explorer.boards.graph.fitted import fitted_graph
from explorer.boards.graph.state import GraphState
from explorer.data.graph_layout import arrange
from explorer.data.graph_tables import MAX_NODES, graph_arrays, guess_coordinates
from explorer.data.tables import Columns, parse_table
from explorer.data.tables.signals import series_from
from explorer.storage.uploads import keep

NODES = "name,value\na,0\nb,3\nc,7\n"


def read(nodes, edges):
    nodes, edges = (parse_table(text.encode()).frame for text in (nodes, edges))
    across, up = guess_coordinates(nodes)
    observed = series_from(nodes, Columns("value", None, None))
    return graph_arrays(nodes["name"], observed, edges, nodes[[across, up]] if across else None)


def fitted(arrays, **fields):
    return fitted_graph(GraphState(upload=keep(arrays), lam=1, **fields)).fit.mean.tolist()


def test_loops_repeats_and_lone_nodes_are_told_and_change_nothing():
    arrays, notes = read(NODES, "from,to\na,b\na,b\nb,a\nc,c\n")
    assert notes == [
        "Left out 1 self-loop, which no fit would feel.",
        "Left out 1 repeated edge.",
        "No edge reaches 1 node.",
    ]
    assert fitted(arrays) == [1, 2, 7]
    assert fitted(arrays, penalty="isotonic") == [1.5, 1.5, 7]


def test_edges_without_headings_lose_no_edge():
    arrays, _ = read(NODES, "a,b\nb,c\n")
    assert arrays["edges"].tolist() == [[0, 1], [1, 2]]


def test_numbers_name_the_same_nodes_as_text():
    arrays, _ = read("name,value,x,y\n1,0,5,6\n2,3,7,8\nq,1,0,0\n", "from,to\n1,2\n")
    assert (arrays["edges"].tolist(), arrays["places"][1].tolist()) == ([[0, 1]], [7, 8])


@pytest.mark.parametrize("penalty", ["fused", "isotonic", "nearly-isotonic", "sparse-fused"])
def test_missing_values_and_markup_in_names_are_drawn(penalty):
    arrays, _ = read("name,value\n<b>&,1\nb,NA\nc,5\nd,NA\n", "from,to\n<b>&,b\nb,c\n")
    picture = BOARD.picture(GraphState(upload=keep(arrays), penalty=penalty), Viewport())
    assert "missing (2 nodes)" in picture.caption
    assert "&lt;b&gt;&amp;" in picture.markup
    assert "nan" not in picture.markup


@pytest.mark.parametrize(
    ("nodes", "edges", "message"),
    [
        (
            NODES,
            "from,to\na,b\nb,z\n",
            "Line 3 of column 'to' holds 'z', which is not in the table",
        ),
        (NODES, "from,to\na,b\nb,\n", "Line 3 of column 'to' is empty"),
        (NODES + "a,1\n", "from,to\na,b\n", "Line 5 .* names an earlier node"),
        ("name,value,x,y\na,0,1,\nb,1,1,2\n", "from,to\na,b\n", "Line 2 .* no usable coordinate"),
        ("name,value\n" + "a,1\n" * (MAX_NODES + 1), "from,to\na,a\n", "may have 5,000 nodes"),
    ],
    ids=["unknown", "empty", "twice", "unplaced", "large"],
)
def test_refusals_name_the_cause(nodes, edges, message):
    with pytest.raises(ValueError, match=message):
        read(nodes, edges)


@pytest.mark.parametrize("side", [5, 25])
def test_a_lattice_is_arranged_like_one(side):
    lattice = np.indices((side, side)).reshape(2, -1).T
    places = arrange(side**2, sv.Graph.grid(side, side).edges)
    assert np.corrcoef(pdist(places), pdist(lattice))[0, 1] > 0.98


@pytest.mark.parametrize("edges", [[], [(0, leaf) for leaf in range(1, 8)]])
def test_alike_nodes_are_kept_apart(edges):
    distances = pdist(arrange(8, sv.Graph(8, edges).edges))
    assert distances.min() > 0.2 * distances.max()
