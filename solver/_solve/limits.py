"""The problems that the general method refuses, because it was measured to be unreliable there."""

import math
from collections.abc import Sequence
from typing import cast

from solver._problem.intervals import Differences, Intervals
from solver._problem.structure import Structure
from solver.errors import RefusalError

TREND_POINTS = {1: 1_000_000, 2: 100_000, 3: 100_000}
"""For a trend filter by itself, by order."""
TREND_CONDITION = 1e12
"""In a sum it is differenced like any matrix, and rounding hides a bend gentler than this."""
BASE_ENTRIES = 1_000_000


def on_trend_points(structure: Structure) -> None:
    (trend,) = structure.trends
    if trend.n > TREND_POINTS[trend.order]:
        raise RefusalError(
            f"A trend filter of order {trend.order} takes up to {TREND_POINTS[trend.order]:,} "
            f"points, and there are {trend.n:,}."
        )


def on_trend_in_a_sum(structure: Structure) -> None:
    entries, trends = _entries(structure), structure.trends
    if entries and (entries > BASE_ENTRIES or max(map(_condition, trends)) > TREND_CONDITION):
        n, order = trends[0].n, max(trend.order for trend in trends)
        most = min(TREND_CONDITION ** (1 / (order + 1)), BASE_ENTRIES // math.ceil(entries / n))
        raise RefusalError(
            f"x may have {most:,.0f} evenly spaced points, and fewer where positions are close, "
            f"when a trend filter of order {order} is added to this penalty or has a lam of 0; "
            f"these {n:,} are too many"
        )


def on_entries(structure: Structure) -> None:
    if (entries := _entries(structure)) > BASE_ENTRIES:
        raise RefusalError(
            f"penalty may have {BASE_ENTRIES:,} nonzero entries in its base for the general "
            f"method, but it has {entries:,}"
        )


def _entries(structure: Structure) -> int:
    """Those of the matrix to be factored. There is none if Z is one point, as at a lam of 0."""
    terms = cast(Sequence[Intervals], structure.terms)
    return 0 if all(t.fixed().all() for t in terms) else sum(t.entries() for t in terms)


def _condition(trend: Differences) -> float:
    extent = trend.positions[-1] - trend.positions[0]
    return trend.n * math.prod(float(extent / span.min()) for span in trend.spans())
