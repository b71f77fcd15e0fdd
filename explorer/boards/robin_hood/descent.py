"""The descent on the bars, and its story."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

import solver as sv
from explorer.boards.robin_hood.state import SUM_ZERO, RobinHood
from explorer.boards.shared.descent import descend, mapped, outcome
from explorer.words import number, point

MAX_STEPS = 120
# Relative to the values' length, this is about a pixel of a bar.
ARRIVED = 5e-4


@lru_cache(maxsize=64)
def _penalty(size: int, lam: float) -> sv.SolarPenalty:
    differences = np.diff(np.eye(size), axis=0)
    return sv.SolarPenalty(differences @ SUM_ZERO.T if size == 3 else differences, (-lam, lam))


def descent_of(bars: RobinHood) -> sv.Descent:
    """Three values descend in their sum-zero plane, where the solver is quickest."""
    values, planar = np.array(bars.values), len(bars.values) == 3
    path = descend(
        # Equal bars must be at the origin exactly.
        SUM_ZERO @ (values - values[0]) if planar else values,
        _penalty(len(values), bars.lam),
        ARRIVED,
        order=bars.order,
        seed=bars.seed,
        max_steps=MAX_STEPS,
    )
    return mapped(path, lambda flat: flat @ SUM_ZERO + values.mean()) if planar else path


def sentences(path: sv.Descent) -> Iterator[str]:
    gains = np.diff(path.points, axis=0)[np.arange(len(path.indices)), path.indices]
    steps = zip(path.indices.tolist(), gains.tolist(), path.stopped_short, strict=True)
    for step, (index, gain, short) in enumerate(steps, 1):
        rich, poor = (index + 2, index + 1) if gain > 0 else (index + 1, index + 2)
        action = "average as far as λ allows" if short else "average"
        gift = f"Bar {rich} gives {number(abs(gain), 2)} to bar {poor}."
        yield f"Step {step}: swap, then {action}. {gift}"


def caption(path: sv.Descent) -> str:
    if not len(path.weights):
        return "Nothing can pass between neighbours, so the bars are their own fused lasso fit."
    fit, rule = "the fused lasso fit", "No transfer lowers the Lorenz curve anywhere."
    if len(path.target) == 3:
        fit += f" {point(path.target)}"
        rule = "Each point lies in the orbitope of the one before."
    return f"{outcome(path, fit, np.inf)} {rule}"
