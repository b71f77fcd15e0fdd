"""The solver's named penalties as the app offers them."""

from collections.abc import Callable
from dataclasses import dataclass

import solver as sv
from explorer.data.families import FamilyChoice
from explorer.drawing.words import number


@dataclass(frozen=True)
class PenaltyChoice:
    title: str
    make: Callable[[float, sv.Graph | None], sv.Penalty]
    """The part that lambda multiplies."""
    formula: str
    """With Δθ for a difference between neighbours."""
    tuned: bool = True
    sparse: bool = False
    """Whether a lasso, with a lambda of its own, is added."""
    on_graphs: bool = False
    steps: bool = True
    """Whether its fits are piecewise constant."""
    pointwise: bool = False
    """Whether it treats each value alone, so that its fits have no pieces to speak of."""

    def penalty(self, lam: float, sparsity: float = 0, graph: sv.Graph | None = None) -> sv.Penalty:
        penalty = self.make(lam, graph)
        return penalty + sv.Lasso(sparsity) if self.sparse else penalty


def _trend(order: int, shape: str, formula: str) -> PenaltyChoice:
    return PenaltyChoice(
        f"Trend filter, {shape}", lambda lam, _: sv.TrendFilter(lam, order), formula, steps=False
    )


PENALTIES = {
    "fused": PenaltyChoice("Fused lasso", sv.FusedLasso, "+ {support:λ} Σ |Δθ|", on_graphs=True),
    "isotonic": PenaltyChoice(
        "Isotonic, rising",
        lambda _, graph: sv.Isotonic(True, graph),
        "where every Δθ ≥ 0",
        tuned=False,
        on_graphs=True,
    ),
    "antitonic": PenaltyChoice(
        "Isotonic, falling",
        lambda _, graph: sv.Isotonic(False, graph),
        "where every Δθ ≤ 0",
        tuned=False,
    ),
    "nearly-isotonic": PenaltyChoice(
        "Nearly isotonic, rising",
        lambda lam, graph: sv.NearlyIsotonic(lam, True, graph),
        "+ {support:λ} Σ max(−Δθ, 0)",
        on_graphs=True,
    ),
    "nearly-antitonic": PenaltyChoice(
        "Nearly isotonic, falling",
        lambda lam, graph: sv.NearlyIsotonic(lam, False, graph),
        "+ {support:λ} Σ max(Δθ, 0)",
    ),
    "sparse-fused": PenaltyChoice(
        "Sparse fused lasso",
        sv.FusedLasso,
        "+ {support:λ} Σ |Δθ| + {support:λ₁} Σ |θ_{i}|",
        sparse=True,
        on_graphs=True,
    ),
    "lasso": PenaltyChoice(
        "Lasso", lambda lam, _: sv.Lasso(lam), "+ {support:λ} Σ |θ_{i}|", pointwise=True
    ),
    "nonnegative": PenaltyChoice(
        "Nonnegative",
        lambda *_: sv.Nonnegative(),
        "where every θ_{i} ≥ 0",
        tuned=False,
        pointwise=True,
    ),
    "soft-nonnegative": PenaltyChoice(
        "Nearly nonnegative",
        lambda lam, _: sv.Nonnegative(lam),
        "+ {support:λ} Σ max(−θ_{i}, 0)",
        pointwise=True,
    ),
    "linear": _trend(1, "linear", "+ {support:λ} Σ |Δ²θ|"),
    "quadratic": _trend(2, "quadratic", "+ {support:λ} Σ |Δ³θ|"),
    "cubic": _trend(3, "cubic", "+ {support:λ} Σ |Δ⁴θ|"),
}


def require_penalty(name: str) -> None:
    if name not in PENALTIES:
        raise sv.RefusalError(
            f"There is no penalty called “{name}”; there are {', '.join(PENALTIES)}"
        )


def objective(
    penalty: PenaltyChoice, family: FamilyChoice, weighted: bool, parameter: float | None = None
) -> str:
    """The problem that a fit solves, as a formula."""
    linear = "{data:x_{i}}θ_{i}"
    if family.family().separable:
        loss = f"Σ {'w_{i} ' * weighted}({family.generator} − {linear})"
    else:
        loss = f"{family.generator} − Σ {linear}"
    formula = f"minimise {loss} {penalty.formula}"
    if family.parameter:
        name, default = family.parameter
        formula += f",  {name} = {number(default if parameter is None else parameter)}"
    return formula
