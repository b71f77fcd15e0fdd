"""The solver's front door."""

from numpy.typing import ArrayLike

from solver._base.checks import as_flag
from solver._problem.sample import Sample, prepare
from solver._problem.structure import analyse
from solver._solve.refinement import LeastSquares
from solver.families.family import Family
from solver.families.separable import Gaussian
from solver.penalties.penalty import Penalty, as_penalty
from solver.result import Fit

GAUSSIAN = Gaussian()


def fit(
    x: ArrayLike,
    penalty: Penalty,
    family: Family = GAUSSIAN,
    *,
    weights: ArrayLike | None = None,
    positions: ArrayLike | None = None,
    direct: bool = False,
) -> Fit:
    """Minimise sum(weights * (f(theta) - x * theta)) + penalty(theta) for the family's generator f.

    The fit is refined from least squares wherever that is exact, and solved directly elsewhere.
    Fused and isotonic penalties on a line take time linear in the number of points.

    Parameters
    ----------
    x : array_like
        Data on the scale of the mean (a proportion, a rate), NaN where missing. An array with
        several axes is a grid.
    penalty : Penalty
        Such as ``FusedLasso(1.0)``, or a sum of penalties.
    family : Family, optional
        How the data vary about their means. The default gives least squares.
    weights : array_like, optional
        Trials, exposures or precisions, in the shape of x. Zero means missing.
    positions : array_like, optional
        Where each value lies, in any order: shape (n,), or (n, d) for isotonic regression on
        several predictors. Rows at one position share a fitted value and add their weights.
    direct : bool, optional
        Solve the family's own problem even where refinement is exact, as an independent check.

    Returns
    -------
    Fit
        The means, theta, pieces and duality gap.

    Raises
    ------
    RefusalError
        For bad input, or a penalty and family that have no fit.
    ConvergenceError
        If the general method cannot certify its answer.

    References
    ----------
    Vincent Q. Vu, "Computational Sufficiency, Reflection Groups, and Generalized Lasso Penalties",
    Theorem 6.1.

    Examples
    --------
    >>> import solver as sv
    >>> counts = sv.fit([0, 0, 0, 6, 8, 7], sv.FusedLasso(1.5), sv.Poisson())
    >>> counts.mean
    array([0.5 , 0.5 , 0.5 , 6.  , 6.75, 6.75])
    >>> counts.refine(sv.Gamma()).solves
    1
    """
    sample = prepare(x, weights, positions)
    return fit_sample(sample, penalty, family, direct=as_flag("direct", direct))


def fit_sample(sample: Sample, penalty: Penalty, family: Family, *, direct: bool = False) -> Fit:
    structure = analyse(as_penalty(penalty).terms(sample.layout))
    return Fit(LeastSquares(sample, structure), penalty, family, direct=direct)
