"""Covering pairs, against their definition."""

import numpy as np
import pytest

from solver._algorithms import dominance


@pytest.mark.parametrize("dimension", [1, 2, 3, 6])
@pytest.mark.parametrize("n", [1, 2, 3, 200])
def test_pairs_are_those_with_nothing_between(dimension, n):
    points = np.unique(np.random.default_rng(n).integers(0, 12, (n, dimension)) / 2, axis=0)
    below = (points[:, None] <= points).all(axis=2) & ~np.eye(len(points), dtype=bool)
    expected = np.argwhere(below & ~(below @ below))
    assert sorted(dominance.covering_pairs(points).tolist()) == expected.tolist()


def test_too_many_pairs_are_refused(monkeypatch):
    antichain = np.column_stack([np.arange(10.0), -np.arange(10.0)])
    points = np.vstack([antichain, antichain + 100])
    assert len(dominance.covering_pairs(points)) == 100
    monkeypatch.setattr(dominance, "MAX_PAIRS", 99)
    with pytest.raises(ValueError, match="more than 99 constraints"):
        dominance.covering_pairs(points)
