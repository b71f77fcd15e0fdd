"""The problems that the general method refuses, because it was measured to be unreliable there."""

import math

from solver._problem.intervals import Differences, Rows, Term
from solver._problem.structure import Structure
from solver.errors import RefusalError

TREND_POINTS = {1: 1_000_000, 2: 100_000, 3: 100_000}
"""For a trend filter by itself, by order."""
TREND_CONDITION = 1e12
"""In a sum it is differenced like any matrix, and rounding hides a bend gentler than this."""
BASE_ENTRIES = 1_000_000


def require_within_limits(structure: Structure, whole: Term) -> None:
    if isinstance(whole, Differences) and whole.n > TREND_POINTS[whole.order]:
        raise RefusalError(
            f"A trend filter of order {whole.order} takes up to {TREND_POINTS[whole.order]:,} "
            f"points, and there are {whole.n:,}."
        )
    if not isinstance(whole, Rows):
        return
    entries = whole.rows.nnz
    trends = [term for term in structure.others if isinstance(term, Differences)]
    if trends and (entries > BASE_ENTRIES or max(map(_condition, trends)) > TREND_CONDITION):
        order = max(trend.order for trend in trends)
        most = min(
            TREND_CONDITION ** (1 / (order + 1)), BASE_ENTRIES // math.ceil(entries / whole.n)
        )
        raise RefusalError(
            f"x may have {most:,.0f} evenly spaced points, and fewer where positions are close, "
            f"when a trend filter of order {order} is added to this penalty or has a lam of 0; "
            f"these {whole.n:,} are too many"
        )
    if entries > BASE_ENTRIES:
        raise RefusalError(
            f"penalty may have {BASE_ENTRIES:,} nonzero entries in its base for the general "
            f"method, but it has {entries:,}"
        )


def _condition(trend: Differences) -> float:
    extent = trend.positions[-1] - trend.positions[0]
    return trend.n * math.prod(float(extent / span.min()) for span in trend.spans())
