"""Fitting data with a penalty and a family from the catalogue, with each solve done once."""

from dataclasses import dataclass
from functools import cache

import solver as sv
from explorer import work
from explorer.catalogue import FAMILIES, PENALTIES
from explorer.data.series import Observed
from explorer.storage.cache import Keyed, cached
from explorer.words import capitalised, count

# A fit keeps about this many arrays of the data's size.
ARRAYS_IN_A_FIT = 8
MOST_SOLVED_AS_A_CHECK = 100_000
# Seconds for each value, roughly: to draw it, and to fit it by each kind of method.
DRAWING, ON_A_LINE, ON_A_GRAPH, IN_GENERAL = 4e-7, 1e-7, 4e-6, 2e-5


@dataclass(frozen=True, eq=False)
class Problem(Keyed):
    """Data and a penalty. All families share its one least-squares fit."""

    data: Observed
    penalty_name: str
    lam: float = 0.0
    sparsity: float = 0.0
    direct: bool = False
    """Whether each family is solved by itself all the same, as a check."""

    @property
    def penalty(self) -> sv.Penalty:
        return PENALTIES[self.penalty_name].penalty(self.lam, self.sparsity, self.data.graph)

    def describe(self, family: str, parameter: float | None = None) -> str:
        """The model in words, such as "Poisson, fused lasso, λ = 2"."""
        choice = PENALTIES[self.penalty_name]
        parts = [FAMILIES[family].described(parameter), choice.title.lower()]
        if choice.tuned:
            parts.append(f"λ = {self.lam:.15g}")
        if choice.sparse:
            parts.append(f"λ₁ = {self.sparsity:.15g}")
        return ", ".join(parts)

    def seconds(self, family: str = "gaussian") -> float:
        """Roughly how long one fit takes."""
        data, choice = self.data, PENALTIES[self.penalty_name]
        if not choice.steps or (self.direct and family != "gaussian"):
            return IN_GENERAL * data.values.size
        on_a_line = data.graph is None and data.values.ndim == 1
        return (ON_A_LINE if on_a_line else ON_A_GRAPH) * data.values.size

    def solve(self, family: str = "gaussian", parameter: float | None = None) -> sv.Fit:
        """Raises RefusalError, with words for the user, where there is no certified fit."""
        fit = self._attempt(family, parameter)
        if isinstance(fit, str):
            raise sv.RefusalError(fit)
        return fit

    @cached(lambda fit: 0 if isinstance(fit, str) else ARRAYS_IN_A_FIT * fit.mean.nbytes)
    def _attempt(self, family: str, parameter: float | None) -> sv.Fit | str:
        """A failure to converge is remembered too, since finding that out takes longest of all."""
        try:
            return self._fit(family, parameter)
        except sv.ConvergenceError as error:
            return f"No fit is shown. {capitalised(str(error))}"

    def _fit(self, family: str, parameter: float | None) -> sv.Fit:
        data, choice = self.data, FAMILIES[family]
        if family != "gaussian" and (objection := _objection_to_data(family, data)):
            name = choice.family().name
            raise sv.RefusalError(f"The {name} family does not suit these data: {objection}.")
        model = choice.family(parameter)
        direct = self.direct and family != "gaussian"
        if direct:
            require_checkable(data)
        least_squares = None if direct or family == "gaussian" else self.solve()
        if not (least_squares and verdict_of(self.penalty_name, family).refines):
            activity = f"Fitting {count(data.values.size, 'value')} ({choice.title})"
            work.expect(activity, self.seconds(family))
        if least_squares:
            return least_squares.refine(model)
        return sv.fit(data.values, self.penalty, model, direct=direct, **data.options)


def require_checkable(data: Observed) -> None:
    if data.values.size > MOST_SOLVED_AS_A_CHECK:
        raise sv.RefusalError(
            f"A direct solve is offered for up to {MOST_SOLVED_AS_A_CHECK:,} points."
        )


def verdict_sentence(fit: sv.Fit) -> str:
    if isinstance(fit.family, sv.Gaussian):
        return "The Gaussian fit is least squares itself."
    return fit.verdict.reason


@cache
def verdict_of(penalty: str, family: str) -> sv.Verdict:
    return sv.verdict(PENALTIES[penalty].penalty(1, 1), FAMILIES[family].family())


def objections(data: Observed, penalty: str) -> dict[str, str]:
    """For each family, why it has no fit of these data with this penalty, or nothing if it has."""

    def of_the_penalty(family: str) -> str:
        verdict = verdict_of(penalty, family)
        if verdict.kind == "undefined":
            return "it makes no model with this penalty"
        return "" if verdict.has_fit else "it can only be refined, and with this penalty that fails"

    return {name: _objection_to_data(name, data) or of_the_penalty(name) for name in FAMILIES}


@cached()
def _objection_to_data(family: str, data: Observed) -> str:
    work.expect("Checking which families suit the data", ON_A_LINE * data.values.size)
    return FAMILIES[family].objection(data)
