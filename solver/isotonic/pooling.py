"""The steps of the pool-adjacent-violators algorithm, for showing."""

from typing import NamedTuple

from numpy.typing import ArrayLike

from solver import _algorithms
from solver._base.checks import as_flag
from solver._base.progress import paced, portion
from solver._problem.sample import prepare
from solver.errors import RefusalError


class Pool(NamedTuple):
    """The values from `start` up to `stop` take their weighted mean; `split` is where they met."""

    start: int
    split: int
    stop: int
    mean: float


def pooling_steps(
    x: ArrayLike, *, weights: ArrayLike | None = None, increasing: bool = True
) -> list[Pool]:
    """The steps by which pooling adjacent violators reaches the isotonic fit.

    Parameters
    ----------
    x, weights
        As in `fit`, with one axis.
    increasing : bool, optional
        As in `Isotonic`.

    Returns
    -------
    list of Pool
        Each pooling of two adjacent blocks that are out of order, from left to right.

    Examples
    --------
    >>> import solver as sv
    >>> sv.pooling_steps([4, 3, 0])[-1]
    Pool(start=0, split=2, stop=3, mean=2.3333333333333335)
    """
    sample = prepare(x, weights, None)
    if not sample.layout.is_line:
        raise RefusalError(f"x must be one-dimensional, but its shape is {sample.rows.shape}")
    observed = sample.observed
    values, masses = sample.x[observed], sample.full_weights[observed]
    # A block reaches over the missing values that follow it.
    borders = [0, *observed[1:].tolist(), sample.x.size]
    other_end = list(range(observed.size))
    steps = []
    rising = values if as_flag("increasing", increasing) else -values
    with portion(0, 0.5):
        edges = _algorithms.pooling_order(rising, masses).tolist()
    # A block's sums are kept at its first value.
    total, mass = (masses * values).tolist(), masses.tolist()
    with portion(0.5, 1):
        for edge in paced(edges):
            first, last = other_end[edge], other_end[edge + 1]
            other_end[first], other_end[last] = last, first
            total[first] += total[edge + 1]
            mass[first] += mass[edge + 1]
            mean = total[first] / mass[first]
            steps.append(Pool(borders[first], borders[edge + 1], borders[last + 1], mean))
    return steps
