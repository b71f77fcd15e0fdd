"""The solver's named penalties as the app offers them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

import solver as sv
from explorer.catalogue.families import FamilyChoice
from explorer.words import number

# Enough values for every penalty on offer to have a base vector.
_PROBE_SIZE = 12


@dataclass(frozen=True)
class PenaltyChoice:
    """What a board needs to know beyond these fields follows from the penalty's base."""

    title: str
    make: Callable[[float, sv.Graph | None], sv.Penalty]
    """The part that lambda multiplies."""
    formula: str
    """With Δθ for a difference between neighbours."""
    sparse: bool = False
    """Whether a lasso, with a lambda of its own, is added."""
    on_graphs: bool = False

    def penalty(self, lam: float, sparsity: float = 0, graph: sv.Graph | None = None) -> sv.Penalty:
        penalty = self.make(lam, graph)
        return penalty + sv.Lasso(sparsity) if self.sparse else penalty

    @cached_property
    def tuned(self) -> bool:
        """Whether it has a lambda, as a constraint does not."""
        return self.make(1, None) != self.make(2, None)

    @property
    def pointwise(self) -> bool:
        """Whether it treats each value alone, so that its fits have no pieces to speak of."""
        return self._spans == {1}

    @property
    def pairwise(self) -> bool:
        """Whether it acts on the differences of neighbours alone."""
        return self._spans == {2}

    @property
    def steps(self) -> bool:
        """Whether its fits are piecewise constant."""
        return self._spans <= {1, 2}

    @cached_property
    def direction(self) -> int:
        """1 if it favours rises, -1 if it favours falls, and otherwise 0."""
        ramp, penalty = np.arange(_PROBE_SIZE), self.penalty(1, 1)
        rise, fall = penalty.support(ramp), penalty.support(-ramp)
        return int(np.sign(fall - rise)) if self.pairwise else 0

    @property
    def monotone(self) -> bool:
        """Whether it forbids every step against its direction."""
        return bool(self.direction) and not self.tuned

    @cached_property
    def _spans(self) -> set[int]:
        """How many consecutive values each base vector reaches over."""
        rows = self.penalty(1, 1).base(_PROBE_SIZE).vectors.toarray()
        return {np.trim_zeros(row).size for row in rows}


def _trend(order: int, shape: str, formula: str) -> PenaltyChoice:
    title = f"Trend filter, {shape}"
    return PenaltyChoice(title, lambda lam, _: sv.TrendFilter(lam, order), formula)


PENALTIES = {
    "fused": PenaltyChoice("Fused lasso", sv.FusedLasso, "+ {support:λ} Σ |Δθ|", on_graphs=True),
    "isotonic": PenaltyChoice(
        "Isotonic, rising",
        lambda _, graph: sv.Isotonic(True, graph),
        "where every Δθ ≥ 0",
        on_graphs=True,
    ),
    "antitonic": PenaltyChoice(
        "Isotonic, falling", lambda _, graph: sv.Isotonic(False, graph), "where every Δθ ≤ 0"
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
    "lasso": PenaltyChoice("Lasso", lambda lam, _: sv.Lasso(lam), "+ {support:λ} Σ |θ_{i}|"),
    "nonnegative": PenaltyChoice(
        "Nonnegative", lambda *_: sv.Nonnegative(), "where every θ_{i} ≥ 0"
    ),
    "soft-nonnegative": PenaltyChoice(
        "Nearly nonnegative", lambda lam, _: sv.Nonnegative(lam), "+ {support:λ} Σ max(−θ_{i}, 0)"
    ),
    "linear": _trend(1, "linear", "+ {support:λ} Σ |Δ²θ|"),
    "quadratic": _trend(2, "quadratic", "+ {support:λ} Σ |Δ³θ|"),
    "cubic": _trend(3, "cubic", "+ {support:λ} Σ |Δ⁴θ|"),
}
SPARSE_PART = "lasso"


def objective(
    penalty: PenaltyChoice, family: FamilyChoice, weighted: bool, parameter: float | None = None
) -> str:
    """The problem that a fit solves, as a formula."""
    linear = "{data:x_{i}}θ_{i}"
    if family.family().separable:
        loss = f"Σ {'w_{i} ' if weighted else ''}({family.generator} − {linear})"
    else:
        loss = f"{family.generator} − Σ {linear}"
    formula = f"minimise {loss} {penalty.formula}"
    if family.parameter:
        name, default = family.parameter
        formula += f",  {name} = {number(default if parameter is None else parameter)}"
    return formula
