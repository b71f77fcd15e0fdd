"""The solver's families as the app offers them: names, formulas, suitable data and noise."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

import solver as sv
from explorer.arrays import Array
from explorer.data.series import Observed
from explorer.words import capitalised, number


@dataclass(frozen=True)
class FamilyChoice:
    make: Callable[..., sv.Family]
    generator: str
    """As a formula."""
    link: str
    noise: Callable[[Generator, Array], np.ndarray]
    """Draws one observation for each mean."""
    parameter: tuple[str, float] | None = None
    """Its name and default."""
    whole: bool = False
    """Whether value times weight is a count."""

    def family(self, parameter: float | None = None) -> sv.Family:
        if self.parameter is None:
            return self.make()
        symbol, default = self.parameter
        try:
            return self.make(default if parameter is None else parameter)
        except sv.RefusalError as error:
            # The solver's message begins with its own name for the parameter.
            raise sv.RefusalError(f"The family’s {symbol} {str(error).partition(' ')[2]}") from None

    @property
    def title(self) -> str:
        return capitalised(self.family().name)

    def described(self, parameter: float | None) -> str:
        if self.parameter is None:
            return self.title
        symbol, default = self.parameter
        return f"{self.title} with {symbol} = {default if parameter is None else parameter:.15g}"

    def objection(self, data: Observed) -> str:
        """Why these data do not suit the family, or nothing if they do. Positions are sorted."""
        values, weights, positions = data.values, data.weights, data.positions
        family = self.family()
        seen = values[~np.isnan(values) if weights is None else ~np.isnan(values) & (weights > 0)]
        if (outside := seen[~family.admits(seen)]).size:
            return f"its values must be {family.range_in_words}, and one is {number(outside[0])}"
        tied = positions is not None and (positions[1:] == positions[:-1]).any()
        if not family.separable and (tied or weights is not None or seen.size < values.size):
            return "it takes no weights, tied positions or missing values"
        counts = self.whole and weights is None and family.mean_range[1] > 1
        if counts and (broken := seen[seen % 1 != 0]).size:
            return f"it needs whole counts, and one value is {number(broken[0], 6)}"
        return ""

    def nearest_datum(self, value: float, weight: float = 1.0) -> float:
        """A dragged value as the family could observe it: counts whole, binary data binary."""
        low, high = self.family().mean_range
        if self.whole:
            value = round(value * weight) / weight
        return min(max(value, low), high)


def _normal(rng: Generator, mean: Array) -> Array:
    return rng.normal(mean)


FAMILIES = {
    "gaussian": FamilyChoice(sv.Gaussian, "θ_{i}²/2", "θ = mean", _normal),
    "binomial": FamilyChoice(
        sv.Binomial,
        "log(1 + e^{θ_{i}})",
        "θ = log odds",
        lambda rng, mean: rng.binomial(1, mean),
        whole=True,
    ),
    "poisson": FamilyChoice(sv.Poisson, "e^{θ_{i}}", "θ = log mean", Generator.poisson, whole=True),
    "gamma": FamilyChoice(
        sv.Gamma, "−k log(−θ_{i})", "θ = −k / mean", Generator.exponential, ("k", 1.0)
    ),
    "negative-binomial": FamilyChoice(
        sv.NegativeBinomial,
        "−r log(1 − e^{θ_{i}})",
        "θ = −log(1 + r / mean)",
        lambda rng, mean: rng.negative_binomial(5, 5 / (5 + mean)),
        ("r", 5.0),
        whole=True,
    ),
    "inverse-gaussian": FamilyChoice(
        sv.InverseGaussian,
        "−√(−2sθ_{i})",
        "θ = −s / (2 mean²)",
        lambda rng, mean: rng.wald(mean, 20.0),
        ("s", 20.0),
    ),
    "multinomial": FamilyChoice(
        sv.Multinomial,
        "N log Σ e^{θ_{i}}",
        "θ = log share",
        lambda rng, mean: rng.multinomial(round(mean.sum()), mean / mean.sum()),
        whole=True,
    ),
    "correlated": FamilyChoice(
        sv.CorrelatedGaussian,
        "θ′Sθ/2",
        "θ = S⁻¹ mean",
        lambda rng, mean: mean + np.sqrt(0.5) * (rng.normal(size=mean.shape) + rng.normal()),
        ("ρ", 0.5),
    ),
    "norm-power": FamilyChoice(sv.NormPower, "‖θ‖^{p}/p", "θ ∝ mean", _normal, ("p", 3.0)),
}
