"""The signals on offer: real examples, simulations and a blank one to sketch on."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from explorer.arrays import Array
from explorer.catalogue.data_sets import columns
from explorer.catalogue.families import FAMILIES
from explorer.data.series import Series

SKETCH_POINTS = 40


@dataclass(frozen=True)
class Example:
    """Its file has a column of positions, one of values or totals, and perhaps one of weights."""

    title: str
    quantity: str
    look_for: str
    family: str = "gaussian"
    penalty: str = "fused"
    lam: float | None = None


EXAMPLES = {
    "nile": Example(
        "The Nile",
        "Flow of the Nile at Aswan, 10⁸ m³ a year",
        "Raise λ until one drop is left: the well-known change after 1898.",
        lam=500,
    ),
    "coal": Example(
        "Coal disasters, yearly",
        "British coal-mine disasters a year",
        "The rate falls by two thirds around 1890. Switch family: the means do not move.",
        "poisson",
        lam=10,
    ),
    "coal-waits": Example(
        "Coal disasters, waits",
        "Days since the last disaster, by its number",
        "The same history as waiting times, one of them zero. The waits lengthen near the 125th.",
        "gamma",
        lam=3000,
    ),
    "temperature": Example(
        "Global temperature",
        "Global temperature, °C above the 20th century’s mean",
        "An isotonic fit can only rise. The nearly isotonic one lets the early cooling show.",
        penalty="isotonic",
    ),
    "menarche": Example(
        "Age at menarche",
        "Share of Warsaw girls past menarche, by age",
        "The fit is exactly 0 and 1 at the ends, so the log odds there are infinite.",
        "binomial",
        "isotonic",
    ),
    "o-rings": Example(
        "Shuttle O-rings",
        "Share of O-rings damaged, by °F at launch",
        "Damage falls as the day warms. Challenger’s forecast was 31 °F, far off to the left.",
        "binomial",
        "antitonic",
    ),
    "gdp": Example(
        "US GDP",
        "Real GDP of the United States, billions of 2005 dollars",
        "The trend bends at only a few knots. Lower λ, and the recessions appear.",
        penalty="linear",
        lam=600,
    ),
}


@dataclass(frozen=True)
class Simulation:
    title: str
    penalty: str
    shape: Callable[[Array], Array]
    """From [0, 1] to [0, 1]."""


def _levels(*levels: float) -> Callable[[Array], Array]:
    return lambda t: np.array(levels)[(t * len(levels)).astype(int)]


SIMULATIONS = {
    "blocks": Simulation("blocks", "fused", _levels(0.2, 0.2, 0.9, 0.9, 0.9, 0, 0, 0.55, 0.55)),
    "bumps": Simulation(
        "sparse bumps", "sparse-fused", _levels(0, 0, 0, 1, 0, 0, 0, 0, 0.6, 0, 0, 0, 0, 0.8, 0, 0)
    ),
    "ramp": Simulation("a ramp", "isotonic", lambda t: np.clip(1.6 * t - 0.3, 0, 1)),
    "kink": Simulation(
        "a kinked line", "linear", lambda t: np.interp(t, (0, 0.35, 0.7, 1), (0, 1, 0.2, 0.6))
    ),
}


@cache
def example(name: str) -> Series:
    positions, values, *weights = columns(name).values()
    if weights:
        return Series(EXAMPLES[name].quantity, positions, values / weights[0], weights[0])
    return Series(EXAMPLES[name].quantity, positions, values)


def simulation(name: str, family: str, size: int, seed: int) -> Series:
    truth = _means(family, SIMULATIONS[name].shape((np.arange(size) + 0.5) / size))
    values = FAMILIES[family].noise(np.random.default_rng(seed), truth).astype(float)
    title = f"Simulated {FAMILIES[family].family().name} data"
    return Series(title, np.arange(1.0, size + 1), values, truth=truth)


@cache
def blank(family: str) -> Series:
    low, high = FAMILIES[family].family().mean_range
    room = max(low, -5.0), min(high, 10.0)
    level = FAMILIES[family].nearest_datum(0.3 * room[1])
    positions = np.arange(1.0, SKETCH_POINTS + 1)
    return Series("Drag across the plot to sketch", positions, positions * 0 + level, room=room)


def _means(family: str, shape: Array) -> Array:
    low, high = FAMILIES[family].family().mean_range
    if np.isfinite(high):
        return low + (high - low) * (0.1 + 0.8 * shape)
    return low + 1 + 8 * shape if np.isfinite(low) else 5 * shape
