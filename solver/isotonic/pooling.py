"""The steps of the pool-adjacent-violators algorithm, for showing."""

from typing import NamedTuple

from numpy.typing import ArrayLike

from solver._base.checks import as_flag, wrong_shape
from solver._base.progress import paced
from solver._problem.sample import prepare

# Means that differ by less than this share of their values' size are equal, but for rounding.
TIED = 1e-14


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
        raise wrong_shape("x", "be one-dimensional", sample.rows.shape)
    sign, observed = 1 if as_flag("increasing", increasing) else -1, sample.observed
    # A block reaches over the missing values that follow it.
    stops = [*observed[1:].tolist(), sample.x.size]
    values, masses = sample.x[observed].tolist(), sample.full_weights[observed].tolist()
    # Each block's start, mean, total, mass and largest absolute value.
    stack: list[tuple[int, float, float, float, float]] = []
    start, steps = 0, []
    for stop, mean, mass in zip(paced(stops), values, masses, strict=True):
        total, size = mass * mean, abs(mean)
        while stack and sign * (stack[-1][1] - mean) > TIED * max(stack[-1][4], size):
            split, (start, _, left_total, left_mass, left_size) = start, stack.pop()
            total, mass, size = left_total + total, left_mass + mass, max(left_size, size)
            mean = total / mass
            steps.append(Pool(start, split, stop, mean))
        stack.append((start, mean, total, mass, size))
        start = stop
    return steps
