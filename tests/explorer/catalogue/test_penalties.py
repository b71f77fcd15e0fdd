import pytest

from explorer.catalogue import PENALTIES

CONSTRAINTS = {"isotonic", "antitonic", "nonnegative"}
POINTWISE = {"lasso", "nonnegative", "soft-nonnegative"}
TRENDS = {"linear", "quadratic", "cubic"}
DIRECTIONS = {"isotonic": 1, "nearly-isotonic": 1, "antitonic": -1, "nearly-antitonic": -1}


@pytest.mark.parametrize(
    "name", sorted({*POINTWISE, *TRENDS, *DIRECTIONS, "fused", "sparse-fused"})
)
def test_traits_follow_from_the_base(name):
    choice = PENALTIES[name]
    assert choice.tuned == (name not in CONSTRAINTS)
    assert choice.pointwise == (name in POINTWISE)
    assert choice.steps == (name not in TRENDS)
    assert choice.pairwise == (name in {"fused", *DIRECTIONS})
    assert choice.direction == DIRECTIONS.get(name, 0)
    assert choice.monotone == (name in {"isotonic", "antitonic"})
