import itertools
import math
from xml.etree import ElementTree

import cvxpy as cp
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.boards.core.board import Event, Viewport
from explorer.boards.core.codec import build, decode, encode
from explorer.boards.graph import BOARD
from explorer.boards.graph.fitted import descent_of, fitted_graph
from explorer.boards.graph.network import network_of
from explorer.boards.graph.presets import PRESETS
from explorer.boards.graph.state import MAX_NODES, ON_GRAPHS, GraphState
from explorer.boards.graph.transfers import sentences
from explorer.boards.shared.fitting import objections


def after(*events, **fields):
    drawing = build(GraphState, fields)
    for event in events:
        drawing = BOARD.update(drawing, event)
    return drawing


def press(target):
    return Event("press", target)


def facts(drawing):
    return BOARD.picture(drawing, Viewport()).facts


@st.composite
def drawings(draw):
    """With cycles, repeated edges and isolated nodes."""
    values = draw(st.lists(st.integers(0, 12), min_size=2, max_size=7))
    pairs = list(itertools.permutations(range(1, len(values) + 1), 2))
    fields = {
        "nodes": [(14 * k, 37 * k % 100, value) for k, value in enumerate(values)],
        "edges": draw(st.lists(st.sampled_from(pairs), max_size=10)),
        "penalty": draw(st.sampled_from(ON_GRAPHS)),
        "family": draw(st.sampled_from(["gaussian", "poisson"])),
        "lam": draw(st.sampled_from([0.0, 0.3, 1.0, 4.0])),
        "sparsity": 0.5,
    }
    return build(GraphState, fields)


@settings(max_examples=60)
@given(drawings())
def test_the_fit_matches_cvxpy(drawing):
    x = np.array([node.value for node in drawing.nodes])
    theta, poisson = cp.Variable(x.size), drawing.family == "poisson"
    edges = {edge if drawing.directed else tuple(sorted(edge)) for edge in drawing.edges}
    rises = [theta[head - 1] - theta[tail - 1] for tail, head in edges]
    cost = cp.sum(cp.exp(theta) if poisson else theta**2 / 2) - x @ theta
    if drawing.penalty != "isotonic":
        cost += drawing.lam * sum(map(cp.neg if drawing.directed else cp.abs, rises))
    if drawing.penalty == "sparse-fused":
        cost += drawing.sparsity * cp.norm1(theta)
    order = [rise >= 0 for rise in rises if drawing.penalty == "isotonic"]
    cp.Problem(cp.Minimize(cost), order).solve(cp.CLARABEL)
    expected = np.exp(theta.value) if poisson else theta.value
    np.testing.assert_allclose(fitted_graph(drawing).fit.mean, expected, atol=5e-3)


@given(drawings().filter(lambda drawing: drawing.penalty != "sparse-fused"))
def test_the_group_is_one_symmetric_group_for_each_component(drawing):
    parts = [{node} for node in range(1, len(drawing.nodes) + 1)]
    for edge in drawing.edges:
        touched = [part for part in parts if part & set(edge)]
        parts = [part for part in parts if part not in touched] + [set().union(*touched)]
    assert fitted_graph(drawing).group.order == math.prod(math.factorial(len(p)) for p in parts)


@given(drawings(), st.booleans())
def test_any_drawing_makes_a_picture_and_a_link(drawing, controls):
    picture = BOARD.picture(drawing, Viewport(360, 420, 14, controls=controls))
    assert ElementTree.fromstring(picture.markup).get("aria-label") == picture.caption
    assert picture.facts["pieces"] >= 1
    assert decode(GraphState, encode(drawing)) == (drawing, "")


def test_cutting_the_bridge_splits_the_group_and_joining_mends_it():
    assert facts(GraphState())["group"] == "S₉"
    assert facts(after(press("edgeDE")))["group"] == "S₅ × S₄"
    assert facts(after(press("edgeDE"), press("node1"), press("node9")))["group"] == "S₉"


def test_a_node_dropped_on_another_is_joined_to_it_and_stays_put():
    drawing = after(Event("drag", "node1", [(0, 50), (98, 22)]))
    assert (drawing.nodes, drawing.edges[-1]) == (GraphState().nodes, (1, 9))
    assert after(Event("drag", "node1", [(0, 50), (-5, 70.4)])).nodes[0][:2] == (0, 70)


def test_deleting_a_node_keeps_the_other_edges_on_their_nodes():
    def places(drawing):
        return {tuple(drawing.nodes[end - 1] for end in edge) for edge in drawing.edges}

    gone = GraphState().nodes[3]
    kept = {edge for edge in places(GraphState()) if gone not in edge}
    assert places(after(Event("delete", "node4"))) == kept
    assert places(after(press("node4"), press("remove"))) == kept


def test_a_reversed_edge_is_a_repeat_only_without_direction():
    back = press("node5"), press("node4")
    with pytest.raises(ValueError, match="E and D are already joined"):
        after(*back)
    mean = fitted_graph(after(*back, penalty="isotonic")).fit.mean
    assert mean[3] == mean[4] == (2 + 9) / 2


@pytest.mark.parametrize(
    ("events", "fields", "message"),
    [
        ([], {"edges": [(1, 12)]}, "does not exist"),
        ([], {"edges": [(2, 2)]}, "not B to itself"),
        ([], {"penalty": "cubic"}, "On a graph"),
        ([], {"example": "sids", "penalty": "isotonic"}, "no direction"),
        ([press("paper")], {"example": "sids"}, "Only a drawn graph"),
        ([press("paper")] * MAX_NODES, {}, f"up to {MAX_NODES} nodes"),
        ([Event("delete", "node1")] * 9, {}, "at least one node"),
    ],
)
def test_refusals_say_why(events, fields, message):
    with pytest.raises(ValueError, match=message):
        after(*events, **fields)


def test_a_dragged_value_stays_a_count_for_poisson():
    def dragged(value):
        return after(Event("drag", "value1", [(0, 3), (0, value)]), family="poisson").nodes[0].value

    assert (dragged(6.4), dragged(-2)) == (6, 0)


def test_violated_and_binding_arrows_where_greedy_pooling_fails():
    fitted = fitted_graph(after(**PRESETS["Where greedy pooling fails"]))
    assert fitted.fit.mean.tolist() == [2, 3, 2]
    assert (fitted.violated.tolist(), fitted.level.tolist()) == ([True, True], [False, True])


def test_descent_is_told_as_transfers():
    def summary(lam):
        drawing = after(nodes=[(0, 0, 0), (99, 0, 3)], edges=[(1, 2)], lam=lam)
        return list(sentences(descent_of(drawing), ["A", "B"]))

    assert summary(1) == ["Step 1: B gives 1 to A, all that this edge allows."]
    assert summary(2) == ["Step 1: B gives 1.5 to A, which levels them."]


def test_no_descent_plays_towards_a_fit_that_is_not_on_show():
    assert descent_of(after(penalty="sparse-fused", sparsity=3)) is not None
    assert descent_of(after(penalty="sparse-fused", sparsity=3, family="poisson")) is None


def test_north_carolina_keeps_its_deaths_and_flattens_to_the_state_rate():
    fields = PRESETS["Infant deaths in North Carolina"]
    fitted = fitted_graph(after(**fields))
    assert fitted.fit.mean @ fitted.network.data.weights == pytest.approx(667)
    assert fitted.fit.verdict.kind == "extension"
    assert fitted_graph(after(**fields | {"lam": 99})).fit.mean == pytest.approx(667 / 329.962)
    anson = fitted.network.places[fitted.network.names.index("Anson")].tolist()
    assert (
        "Anson: data 9.55"
        in BOARD.picture(after(**fields), Viewport(hover=("nodes", *anson))).markup
    )


@pytest.mark.parametrize("name", PRESETS)
def test_presets_have_a_fit(name):
    assert facts(after(**PRESETS[name]))["pieces"] >= 1


def test_an_expired_upload_asks_for_its_tables():
    assert "Upload it again" in BOARD.picture(GraphState(upload="gone"), Viewport()).caption


@pytest.mark.parametrize("penalty", ON_GRAPHS)
def test_a_family_is_offered_just_where_it_has_a_fit(penalty):
    faults = objections(network_of(GraphState()).data, penalty)
    for family, fault in faults.items():
        shown = BOARD.picture(GraphState(penalty=penalty, family=family), Viewport())
        assert shown.refused == bool(fault)
        assert 'data-handle="value1"' in shown.markup
