"""The range of lambda that suits a signal, and where in it to begin."""

import math

import numpy as np

import solver as sv
from explorer import work
from explorer.boards.shared.fitting import Problem
from explorer.boards.signal.sources import observed
from explorer.boards.signal.state import Signal
from explorer.catalogue import PENALTIES, SPARSE_PART
from explorer.catalogue.signals import EXAMPLES
from explorer.data.series import Observed
from explorer.drawing import Point, slid_to
from explorer.storage.cache import cached

# For data on which lambda changes nothing.
PLAIN_SPAN = (0.01, 100.0)
TRIALS = 14
# Past this many points, trying each lambda of a trend filter would keep the user waiting.
MOST_TRIED_TREND = 3_000


def problem_of(signal: Signal) -> Problem:
    data, choice = observed(signal), PENALTIES[signal.penalty]
    lam, sparsity = signal.lam, signal.sparsity
    if lam is None and choice.tuned:
        example = EXAMPLES.get(signal.source)
        lam = example.lam if example and example.penalty == signal.penalty else None
        lam = lam or slid_to(math.log10(_first_lambda(data, signal.penalty)))
    if sparsity is None and choice.sparse:
        sparsity = slid_to(math.log10(span(data, SPARSE_PART)[0]) + 0.8)
    lam = lam if lam and choice.tuned else 0
    sparsity = sparsity if sparsity and choice.sparse else 0
    return Problem(data, signal.penalty, lam, sparsity, signal.direct and signal.view == "families")


@cached()
def span(data: Observed, penalty: str) -> Point:
    """From a lambda that barely smooths to one a little past flat."""
    # The flattest fit is found, and then checked by another.
    work.expect("Finding the range of λ", 2 * Problem(data, penalty).seconds())
    unit = PENALTIES[penalty].make(1, None)
    try:
        low, high = sv.lambda_grid(data.values, unit, size=2, **data.options).tolist()
    except (sv.RefusalError, sv.ConvergenceError):
        return PLAIN_SPAN
    return low, 1.3 * high


@cached()
def _first_lambda(data: Observed, penalty: str) -> float:
    """The choice of BIC under least squares, from a coarse grid."""
    choice, lams = PENALTIES[penalty], np.geomspace(*span(data, penalty), TRIALS)
    if not choice.steps and data.values.size > MOST_TRIED_TREND:
        return float(lams[-4])
    work.expect("Choosing λ", TRIALS * Problem(data, penalty).seconds())
    try:
        return sv.bic(data.values, choice.make(1, None), lams=lams, **data.options).best
    except (sv.RefusalError, sv.ConvergenceError):
        return float(lams[TRIALS // 2])
