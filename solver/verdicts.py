"""Whether a family's fit can be refined from least squares, judged by symmetry and the base."""

from dataclasses import dataclass
from typing import Literal

from numpy.typing import ArrayLike

from solver._base.arrays import Floats
from solver._base.checks import as_count, as_floats
from solver._problem.layout import Layout
from solver._problem.sample import as_weights
from solver._problem.structure import Structure, analyse
from solver._solve.existence import allows_negative
from solver._solve.free_shift import FreeShift, free_shift
from solver._solve.methods import method_for
from solver.families.family import Family, Symmetry, as_family
from solver.families.separable import Gaussian
from solver.penalties.penalty import Penalty, as_penalty

# Enough values for every named penalty to show its typical base.
TYPICAL_SIZE = 8

_ACTIONS = {
    Symmetry.SIGNS: "sign changes",
    Symmetry.PERMUTATIONS: "permutations",
    Symmetry.SIGNS | Symmetry.PERMUTATIONS: "sign changes and permutations",
}


@dataclass(frozen=True, slots=True)
class Verdict:
    """Whether a family's fit can be refined from least squares.

    Attributes
    ----------
    kind : {"theorem", "extension", "fails", "undefined"}
        It can, by Theorem 6.1; it can, for another reason; it need not; or there is no model.
    reason : str
        Why, in a sentence.
    has_fit : bool
        Whether `fit` accepts this penalty and family, by refinement or by a direct solve.
    """

    kind: Literal["theorem", "extension", "fails", "undefined"]
    reason: str
    has_fit: bool = True

    @property
    def refines(self) -> bool:
        """Whether least squares gives this family's fit exactly."""
        return self.kind in ("theorem", "extension")


def verdict(
    penalty: Penalty, family: Family, n: int | None = None, weights: ArrayLike | None = None
) -> Verdict:
    """Say whether, and why, the least-squares fit with this penalty gives the family's fit.

    Parameters
    ----------
    penalty, family
        As in `fit`.
    n : int, optional
        The number of values; by default that of the weights or the penalty, or a typical one.
    weights : array_like, optional
        Unequal ones break the symmetry that the theorem needs.

    Returns
    -------
    Verdict

    Examples
    --------
    >>> import solver as sv
    >>> [sv.verdict(p, sv.Poisson()).kind for p in (sv.Isotonic(), sv.Lasso(1), sv.TrendFilter(1))]
    ['theorem', 'extension', 'fails']
    """
    penalty, family = as_penalty(penalty), as_family(family)
    given = None if weights is None else as_floats("weights", weights).ravel()
    if n is None:
        n = (penalty.size or TYPICAL_SIZE) if given is None else given.size
    layout = Layout(as_count("n", n, 1))
    checked = None if given is None else as_weights(given, (n,))
    return judge(analyse(penalty.terms(layout)), family, checked)


def judge(structure: Structure, family: Family, weights: Floats | None) -> Verdict:
    method, generator = method_for(structure), f"the {family.name} generator"
    if not family.separable and weights is not None and (weights != 1).any():
        flaw = "is not a sum over points, so it takes no weights, tied positions or missing values"
        return Verdict("undefined", f"The {family.name} family {flaw}.", has_fit=False)
    if family.negative_natural and not allows_negative(structure):
        flaw = "needs θ < 0, which this penalty's constraints rule out"
        return Verdict("undefined", f"The {family.name} family {flaw}.", has_fit=False)

    if shift := free_shift(structure, family):
        rest = judge(shift.rest, family, weights)
        return Verdict("extension", _why_shift_suffices(shift, family)) if rest.refines else rest

    needed = structure.symmetry()
    invariant = needed in family.symmetry
    actions = _ACTIONS.get(needed if invariant else needed & ~family.symmetry, "reflections")
    if invariant and _weights_respect(structure, weights):
        why = f"The penalty's {actions} leave {generator} unchanged, so by Theorem 6.1"
        return Verdict("theorem", f"{why} the least-squares fit gives its fit.")

    only_gaps = weights is not None and bool(((weights == 0) | (weights == weights.max())).all())
    flaw = f"{'Missing values' if only_gaps else 'Unequal weights'} break the symmetry"
    if isinstance(family, Gaussian):
        return Verdict("extension", f"{flaw}, but this fit is weighted least squares itself.")
    if not invariant:
        flaw = f"The penalty's {actions} alter {generator}"
    if family.separable and structure.only_nodes_and_pairs:
        return Verdict("extension", f"{flaw}, but {_why_signs_suffice(structure, family)}.")
    has_fit = family.separable and method.direct is not None
    remedy = "it must be solved directly" if has_fit else "the solver has no fit for this pair"
    reason = f"{flaw}, so least squares need not give its fit, and {remedy}."
    return Verdict("fails", reason, has_fit)


def _weights_respect(structure: Structure, weights: Floats | None) -> bool:
    """Whether each reflection only mixes points of one weight."""
    if weights is None or (weights == weights[0]).all():
        return True
    return not any(term.mixes(weights) for term in structure.terms)


def _why_shift_suffices(shift: FreeShift, family: Family) -> str:
    reason = f"Adding a constant to θ changes no {family.name} mean, so"
    if not shift.rest.terms:
        return f"{reason} this one-sided penalty never binds, and the data are their own fit."
    return f"{reason} the one-sided part never binds, and least squares on the rest gives its fit."


def _why_signs_suffice(structure: Structure, family: Family) -> str:
    reason = "optimality here depends only on signs, which the link keeps, so"
    if structure.nodes is None:
        return f"{reason} weighted least squares still gives its fit"
    if family.negative_natural:
        return f"{reason} least squares still serves: as θ < 0, means only shift, with no sparsity"
    return f"{reason} least squares about the mean at θ = 0 still gives its fit"
