"""What the boards that fit data share: the model's fields, its cached fits and its verdict."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cache, wraps
from typing import Any, TypeVar

import solver as sv
from explorer import work
from explorer.boards.board import Name, Number, Picture, Size, State, View
from explorer.boards.codec import patch
from explorer.boards.notice import Draw
from explorer.data.families import FAMILIES, require_family
from explorer.data.penalties import PENALTIES, require_penalty
from explorer.data.store import results
from explorer.data.uploads import may_be_same
from explorer.drawing.axes import Array
from explorer.drawing.words import capitalised, count

# A fit keeps about this many arrays of the data's size.
ARRAYS_IN_A_FIT = 8
MOST_SOLVED_AS_A_CHECK = 100_000
# Seconds for each value, roughly: to draw it, and to fit it by each kind of method.
DRAWING, ON_A_LINE, ON_A_GRAPH, IN_GENERAL = 4e-7, 1e-7, 4e-6, 2e-5


class Model(State, frozen=True):
    penalty: Name = "fused"
    family: Name = "gaussian"
    parameter: Number | None = None
    """The family's, if it has one; None for its default."""
    lam: Size | None = None
    """None leaves it to the board to choose one that suits the data."""
    sparsity: Size | None = None
    """The lambda of the lasso that a sparse penalty adds."""

    def __post_init__(self) -> None:
        require_penalty(self.penalty)
        require_family(self.family)
        FAMILIES[self.family].family(self.parameter)


AnyModel = TypeVar("AnyModel", bound=Model)


@dataclass(frozen=True)
class Observed:
    key: Hashable
    """Equal only for equal data."""
    values: Array
    weights: Array | None = None
    positions: Array | None = None
    graph: sv.Graph | None = None

    @property
    def options(self) -> dict[str, Any]:
        """The keyword arguments that the solver's functions take beside the values."""
        return {"weights": self.weights, "positions": self.positions}


@dataclass(frozen=True)
class Problem:
    """Data and a penalty. All families share its one least-squares fit."""

    data: Observed
    penalty_name: str
    lam: float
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

        def attempt() -> sv.Fit | str:
            try:
                return self._fit(family, parameter)
            except sv.ConvergenceError as error:
                # Remembered too, since finding that out takes the longest of all.
                return f"No fit is shown. {capitalised(str(error))}"

        data = self.data
        key = data.key, self.penalty_name, self.lam, self.sparsity, self.direct, family, parameter
        fit: sv.Fit | str = results.remember(key, ARRAYS_IN_A_FIT * data.values.nbytes, attempt)
        if isinstance(fit, str):
            raise sv.RefusalError(fit)
        return fit

    def _fit(self, family: str, parameter: float | None) -> sv.Fit:
        data, choice = self.data, FAMILIES[family]
        if family != "gaussian" and (objection := _data_objections(data)[family]):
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
        solvable = verdict.refines or FAMILIES[family].family().separable
        return "" if solvable else "it can only be refined, and with this penalty that fails"

    return {name: why or of_the_penalty(name) for name, why in _data_objections(data).items()}


def _data_objections(data: Observed) -> dict[str, str]:
    def find() -> dict[str, str]:
        work.expect("Checking which families suit the data", ON_A_LINE * data.values.size)
        return {name: f.objection(data.values, **data.options) for name, f in FAMILIES.items()}

    found: dict[str, str] = results.remember((data.key, "objections"), 0, find)
    return found


def with_fields(
    state: AnyModel,
    fields: dict[str, Any],
    fresh: dict[str, Any],
    data_of: Callable[[AnyModel], Observed],
) -> AnyModel:
    """Set fields. A new upload starts from `fresh`, while the same one again loses nothing."""
    upload = fields.get("upload")
    if not upload or may_be_same(getattr(state, "upload", ""), upload):
        return patch(state, fields)
    state = patch(state, fresh | fields)
    if "family" not in fields and objections(data_of(state), state.penalty)[state.family]:
        return patch(state, {"family": "gaussian", "parameter": None})
    return state


def or_least_squares(draw: Draw[AnyModel]) -> Draw[AnyModel]:
    """Where the family has no fit, keep the data in the picture, so that they can be mended."""

    @wraps(draw)
    def drawn(state: AnyModel, view: View, before: AnyModel) -> Picture:
        try:
            return draw(state, view, before)
        except sv.RefusalError as error:
            if state.family == "gaussian":
                raise
            state, before = (patch(s, {"family": "gaussian"}) for s in (state, before))
            caption = f"{error} The picture shows least squares instead."
            return replace(draw(state, view, before), caption=caption, refused=True)

    return drawn
