"""Fits as the penalty is multiplied by lambda."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from solver._base.arrays import Floats
from solver._base.checks import as_count, as_point, require
from solver._base.progress import portion, step
from solver._problem.sample import Sample, prepare
from solver.errors import RefusalError
from solver.families.family import Family, as_family
from solver.fitting import GAUSSIAN, fit_sample
from solver.penalties.penalty import Penalty, as_penalty
from solver.result import Fit
from solver.tuning.dispersion import noise_level
from solver.tuning.flattening import flattening_lambda

GRID_SIZE = 40
# The grid starts where the penalty moves a value by about this share of the noise.
FAINT = 0.05
# Its first lambda is between these shares of its last, whatever the noise.
WIDEST, NARROWEST = 1e-24, 1e-2


@dataclass(frozen=True)
class Path:
    """The result of `fit_path`: one of `fits` for each of `lams`."""

    lams: Floats
    fits: list[Fit]

    @property
    def means(self) -> Floats:
        """One row for each lambda."""
        return np.array([fit.mean for fit in self.fits])


def fit_path(
    x: ArrayLike,
    penalty: Penalty,
    family: Family = GAUSSIAN,
    *,
    lams: ArrayLike | None = None,
    plus: Penalty | None = None,
    weights: ArrayLike | None = None,
    positions: ArrayLike | None = None,
) -> Path:
    """Fit lam * penalty + plus for each lam. Each fit is exactly what `fit` returns.

    Parameters
    ----------
    x, penalty, family, weights, positions
        As in `fit`. The penalty is multiplied by each lam, so give it at a lam of 1.
    lams : array_like, optional
        Zero or more; by default `lambda_grid`.
    plus : Penalty, optional
        A penalty that is added unchanged.

    Returns
    -------
    Path

    Raises
    ------
    RefusalError, ConvergenceError
        As `fit` does.

    Examples
    --------
    >>> import solver as sv
    >>> sv.fit_path([0, 4], sv.FusedLasso(1), lams=[1, 2]).means.tolist()
    [[1.0, 3.0], [2.0, 2.0]]
    """
    sample = prepare(x, weights, positions)
    grid, fits = as_grid(lams, sample, penalty), []
    for done, lam in enumerate(grid):
        with step(done, grid.size):
            fits.append(fit_sample(sample, scaled(penalty, lam, plus), family))
    return Path(grid, fits)


def lambda_max(
    x: ArrayLike,
    penalty: Penalty,
    family: Family = GAUSSIAN,
    *,
    weights: ArrayLike | None = None,
    positions: ArrayLike | None = None,
) -> float:
    """The smallest lam at which lam * penalty flattens the fit: beyond it, nothing changes.

    Parameters
    ----------
    x, penalty, family, weights, positions
        As in `fit`.

    Returns
    -------
    float
        0 if the data are flat already.

    Raises
    ------
    RefusalError
        As `fit` does, or if an interval leaves out 0, so that no lam flattens the fit.

    Examples
    --------
    >>> import solver as sv
    >>> sv.lambda_max([1000, 3000, 2000, 8000, 9000, 7000], sv.FusedLasso(1))
    9000.0
    """
    return flattening_lambda(prepare(x, weights, positions), as_penalty(penalty), as_family(family))


def lambda_grid(
    x: ArrayLike,
    penalty: Penalty,
    *,
    size: int = GRID_SIZE,
    weights: ArrayLike | None = None,
    positions: ArrayLike | None = None,
) -> Floats:
    """Multiples of the penalty, in equal ratios from barely smoothing to flat in least squares.

    Parameters
    ----------
    x, penalty, weights, positions
        As in `fit`.
    size : int, optional
        How many, 2 or more.

    Returns
    -------
    ndarray
        Increasing, up to `lambda_max` unless that is 0.

    Raises
    ------
    RefusalError
        As `lambda_max` does, or if the penalty is only constraints.
    """
    return _grid(prepare(x, weights, positions), as_penalty(penalty), as_count("size", size, 2))


def scaled(penalty: Penalty, lam: float, plus: Penalty | None) -> Penalty:
    return penalty * lam if plus is None else penalty * lam + as_penalty(plus, "plus")


def as_grid(lams: ArrayLike | None, sample: Sample, penalty: Penalty) -> Floats:
    penalty = as_penalty(penalty)
    if lams is None:
        # How many solves the grid needs is not known, and they are few beside those that follow.
        with portion(0, 0):
            return _grid(sample, penalty, GRID_SIZE)
    grid = as_point("lams", lams)
    require("lams", grid, grid >= 0, "be zero or more")
    return grid


def _grid(sample: Sample, penalty: Penalty, size: int) -> Floats:
    terms = penalty.terms(sample.layout)
    radii = np.concatenate([[], *(term.radii() for term in terms)])
    if radii.size == 0:
        raise RefusalError(f"penalty has no price to tune on these data: {penalty!r}")
    faint = FAINT * noise_level(sample) * np.sqrt(sample.full_weights.mean()) / np.median(radii)
    faint *= math.prod(term.unit() for term in terms)
    top = flattening_lambda(sample, penalty, GAUSSIAN) or faint / NARROWEST
    return np.geomspace(np.clip(faint, top * WIDEST, top * NARROWEST), top, size)
