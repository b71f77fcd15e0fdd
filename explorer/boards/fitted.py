"""What the boards that fit data share: the model's fields, its cached fits and its verdict."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import solver as sv
from explorer.boards.board import Name, Number, Size, State
from explorer.data.families import FAMILIES, require_family
from explorer.data.penalties import PENALTIES, require_penalty
from explorer.data.store import results
from explorer.drawing.axes import Array
from explorer.drawing.words import capitalised

# A fit keeps about this many arrays of the data's size.
ARRAYS_IN_A_FIT = 8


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

    def solve(self, family: str = "gaussian", parameter: float | None = None) -> sv.Fit:
        """Raises RefusalError, with words for the user, where there is no certified fit."""
        data, choice = self.data, FAMILIES[family]

        def make() -> sv.Fit:
            if family == "gaussian":
                return sv.fit(data.values, self.penalty, **data.options)
            if objection := choice.objection(data.values, **data.options):
                name = choice.family().name
                raise sv.RefusalError(f"The {name} family does not suit these data: {objection}.")
            model = choice.family(parameter)
            if self.direct:
                return sv.fit(data.values, self.penalty, model, direct=True, **data.options)
            return self.solve().refine(model)

        key = data.key, self.penalty_name, self.lam, self.sparsity, self.direct, family, parameter
        try:
            fit: sv.Fit = results.remember(key, ARRAYS_IN_A_FIT * data.values.nbytes, make)
        except sv.ConvergenceError as error:
            raise sv.RefusalError(f"No fit is shown. {capitalised(str(error))}") from None
        return fit


def verdict_sentence(fit: sv.Fit) -> str:
    if isinstance(fit.family, sv.Gaussian):
        return "The Gaussian fit is least squares itself."
    return fit.verdict.reason
