"""Coordinate descent to the minimum-norm point, by reflecting and averaging (Lemma 5.2).

This is the paper's proof, kept step by step to be shown. It is slow when mirrors are close, so
answers come from `fit`.
"""

import itertools
import math
import random
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Literal, NamedTuple

import numpy as np
import scipy
from numpy.typing import ArrayLike

from solver._base.arrays import Bools, Floats, Ints
from solver._base.checks import as_count, as_number, as_point, require_within
from solver._base.matrices import dense
from solver._base.progress import paced, paced_by, portion
from solver.errors import RefusalError
from solver.fitting import fit
from solver.penalties.general import Explicit, SolarPenalty
from solver.penalties.penalty import Penalty, as_penalty

Order = Literal["cyclic", "greedy", "random"] | Sequence[int]

MAX_STEPS = 200_000
MAX_RECORDED_VALUES = 20_000_000
# A weight this close to 1/2 is a full step, but for rounding.
FULL_STEP_ROUNDING = 1e-9
# A step below this share of the tolerance does not move the point, and is not recorded.
NEGLIGIBLE_STEP = 1e-6

# Placing a given start is a dense solve. It cannot be interrupted, and takes about a second
# over this many entries.
MAX_START_ENTRIES = 1_000_000
# Its tolerances are relative to the problem's size, which is taken to be at least this.
LEAST_SIZE = 1e-100
# An interval narrower than this is a point. Left free, it would stall the search.
NARROW = 1e-12
# The search runs to rounding, and its answer may miss the start by about the seventh digit.
SEARCH_TOLERANCE, NEAR_ENOUGH = 1e-14, 1e-7


@dataclass(frozen=True)
class Descent:
    """The result of `descend`.

    points[t + 1] = (1 - weights[t]) * points[t] + weights[t] * reflections[t].
    """

    points: Floats
    """The start, then the point after each step."""
    indices: Ints
    """The base vector that each step chose."""
    weights: Floats
    """1/2, or less where the interval stopped the step short."""
    reflections: Floats
    """The mirror image of the point before each step."""
    target: Floats
    """The exact minimum-norm point."""
    converged: bool
    """Whether the last point is within the tolerance of the target."""

    @property
    def stopped_short(self) -> Bools:
        """For each step, whether its interval stopped it before the mirror."""
        return (self.weights > 0) & (self.weights < 0.5 - FULL_STEP_ROUNDING)


class _Vector(NamedTuple):
    entries: list[tuple[int, float]]
    squared_length: float
    lower: float
    upper: float


def descend(
    x: ArrayLike,
    penalty: Penalty,
    start: ArrayLike | None = None,
    order: Order = "cyclic",
    *,
    seed: int = 0,
    max_steps: int | None = None,
    tolerance: float = 1e-9,
) -> Descent:
    """Walk towards the minimum-norm point of x - Z, averaging each point with a reflection.

    Parameters
    ----------
    x : array_like, shape (n,)
        The data, with none missing.
    penalty : Penalty
        Its support set is Z.
    start : array_like, optional
        A point of x - Z. By default each coefficient starts as near 0 as its interval allows,
        which is at x when Z holds 0.
    order : {"cyclic", "greedy", "random"} or sequence of int, optional
        How each vector is chosen: in turn, by the longest step, by chance, or as listed. One that
        would not move the point is skipped, unless listed.
    seed : int, optional
        For the random order.
    max_steps : int, optional
        By default 200,000, or as many as record 20,000,000 values.
    tolerance : float, optional
        The distance from the target that counts as arrival, relative to the points' size.

    Returns
    -------
    Descent

    Raises
    ------
    RefusalError
        For bad input, such as a start outside x - Z.

    Examples
    --------
    >>> import solver as sv
    >>> path = sv.descend([3, 0], sv.SolarPenalty([[1, 0], [0, 1]], (-1, 1)))
    >>> path.points.tolist(), path.weights.round(3).tolist()
    ([[3.0, 0.0], [2.0, 0.0]], [0.167])
    """
    data, penalty = as_point("x", x), as_penalty(penalty)
    solar = penalty if isinstance(penalty, Explicit) else SolarPenalty(*penalty.base(data.size))
    if max_steps is None:
        max_steps = min(MAX_STEPS, MAX_RECORDED_VALUES // data.size)
    as_count("max_steps", max_steps, 0)

    with portion(0, 0):  # The walk is nearly all of the work.
        target, vectors = _minimum_norm_point(solar, data), _vectors_of(solar)
    alpha = _starting_coefficients(solar, data, start)
    point, goal = (data - solar.vectors.T @ alpha).tolist(), target.tolist()
    coefficients = alpha.tolist()
    near = as_number("tolerance", tolerance) * max(math.hypot(*point), math.hypot(*goal))

    def step_along(index: int) -> tuple[float, float]:
        """The step to the mirror, and as much of it as the interval allows."""
        entries, squared_length, lower, upper = vectors[index]
        to_mirror = sum([value * point[i] for i, value in entries]) / squared_length
        own = coefficients[index]
        return to_mirror, min(max(to_mirror, lower - own), upper - own)

    def distance_along(index: int) -> float:
        return abs(step_along(index)[1]) * math.sqrt(vectors[index].squared_length)

    def share_done(_: int) -> float:
        """Of the steps allowed, or of the digits to be gained, which come at a steady rate."""
        steps = len(indices) / max(max_steps, 1)
        first, now = math.dist(points[: data.size], goal), math.dist(point, goal)
        if not (near > 0 and first > max(near, now)):
            return steps
        return max(steps, math.log(first / max(near, now)) / math.log(first / near))

    def longest_step() -> int:
        return max(paced_by(range(len(vectors)), share_done), key=distance_along)

    listed = not isinstance(order, str)
    points, reflections = array("d", point), array("d")
    indices: list[int] = []
    weights = []
    idle: set[int] = set()
    for index in paced_by(_choices(order, len(vectors), longest_step, seed), share_done):
        if len(indices) == max_steps or (not listed and math.dist(point, goal) <= near):
            break
        to_mirror, allowed = step_along(index)
        distance = abs(allowed) * math.sqrt(vectors[index].squared_length)
        if not listed and distance <= NEGLIGIBLE_STEP * near:
            idle.add(index)
            if len(idle) == len(vectors) or order == "greedy":
                break
            continue
        idle.clear()
        reflection = point.copy()
        for i, value in vectors[index].entries:
            reflection[i] -= 2 * to_mirror * value
            point[i] -= allowed * value
        coefficients[index] += allowed
        points.fromlist(point)
        reflections.fromlist(reflection)
        indices.append(index)
        weights.append(allowed / (2 * to_mirror) if to_mirror else 0.0)

    return Descent(
        np.frombuffer(points).reshape(-1, data.size),
        np.array(indices, np.int64),
        np.array(weights),
        np.frombuffer(reflections).reshape(-1, data.size),
        target,
        math.dist(point, goal) <= near,
    )


def _minimum_norm_point(penalty: Explicit, x: Floats) -> Floats:
    """The least-squares fit. In the plane it has a closed form, which needs no compiled kernel."""
    if x.size != 2 or penalty.size != 2:
        return fit(x, penalty).mean
    feasible = penalty.planar_set.subtracted_from((float(x[0]), float(x[1])))
    return np.array(feasible.nearest((0.0, 0.0)))


def _vectors_of(penalty: Explicit) -> list[_Vector]:
    matrix, vectors = penalty.vectors, []
    for index, (lower, upper) in enumerate(paced(penalty.intervals.tolist())):
        if isinstance(matrix, np.ndarray):
            entries = [entry for entry in enumerate(matrix[index].tolist()) if entry[1]]
        else:
            row = slice(*matrix.indptr[index : index + 2])
            entries = [*zip(matrix.indices[row].tolist(), matrix.data[row].tolist(), strict=True)]
        vectors.append(_Vector(entries, sum([value**2 for _, value in entries]), lower, upper))
    return vectors


def _choices(order: Order, count: int, longest_step: Callable[[], int], seed: int) -> Iterator[int]:
    if not isinstance(order, str):
        if not isinstance(order, Iterable) or not all(
            isinstance(index, Integral) and index in range(count) for index in order
        ):
            raise RefusalError(f"order must list vectors from 0 to {count - 1}, but it is {order}")
        return iter(order)
    if order not in ("cyclic", "greedy", "random"):
        raise RefusalError(f'order must be "cyclic", "greedy", "random" or indices, not {order!r}')
    if order == "cyclic" or count == 0:
        return itertools.cycle(range(count))
    if order == "greedy":
        return (longest_step() for _ in itertools.count())
    chance = random.Random(seed)
    return (int(chance.random() * count) for _ in itertools.count())


def _starting_coefficients(penalty: Explicit, x: Floats, start: ArrayLike | None) -> Floats:
    """Some alpha within the intervals for which start = x - sum(alpha * vector)."""
    lower, upper = penalty.intervals.T
    alpha: Floats = np.minimum(np.maximum(lower, 0.0), upper)
    if start is None:
        return alpha
    task = "placing start in a dense base"
    require_within(MAX_START_ENTRIES, alpha.size * x.size, "entries", task)
    point, columns = as_point("start", start, x.size), dense(penalty.vectors).T
    scale = max(abs(x).max(), abs(point).max(), (abs(columns) @ abs(alpha)).max(), LEAST_SIZE)
    free = (upper - lower) * abs(columns).max(axis=0) > NARROW * scale
    if free.any():
        wanted = (x - point - columns @ alpha) / scale
        room = (lower - alpha)[free] / scale, (upper - alpha)[free] / scale
        found = scipy.optimize.lsq_linear(columns[:, free], wanted, room, "bvls", SEARCH_TOLERANCE)
        alpha[free] = np.clip(alpha[free] + found.x * scale, lower[free], upper[free])
    distance = np.linalg.norm(x - columns @ alpha - point)
    if distance > NEAR_ENOUGH * scale:
        raise RefusalError(f"start must lie in x - Z, but it is {distance:g} away")
    return alpha
