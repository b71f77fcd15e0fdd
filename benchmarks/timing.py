"""Signals, interleaved timing and Markdown tables."""

import statistics
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from solver._base.arrays import Floats

Call = Callable[[Floats], Any]
Draw = Callable[[Generator], Floats]


def wave(n: int) -> Floats:
    return np.sin(np.linspace(0, 4 * np.pi, n))


def steps(rng: Generator, n: int) -> Floats:
    return rng.normal(size=10)[np.arange(n) * 10 // n]


SIGNALS: dict[str, Callable[[Generator, int], Floats]] = {
    "noisy": lambda rng, n: steps(rng, n) + rng.normal(size=n),
    "noisy ramp": lambda rng, n: np.linspace(0, 3, n) + rng.normal(size=n),
    "noisy wave": lambda rng, n: wave(n) + 0.3 * rng.normal(size=n),
    "heavy-tailed": lambda rng, n: steps(rng, n) + rng.standard_cauchy(n),
    "smooth": lambda rng, n: wave(n) * rng.uniform(1, 2),
    "nearly smooth": lambda rng, n: wave(n) + 1e-3 * rng.normal(size=n),
    "sorted": lambda rng, n: np.sort(rng.normal(size=n)),
    "nearly sorted": lambda rng, n: np.arange(n) + rng.normal(size=n),
    "constant": lambda rng, n: np.full(n, rng.normal()),
    "counts": lambda rng, n: rng.poisson(3 * np.exp(steps(rng, n) / 2)).astype(float),
}


def signal(name: str, n: int) -> Draw:
    return lambda rng: SIGNALS[name](rng, n)


def image(side: int) -> Draw:
    """A disc and a bar, in noise."""
    rows, columns = np.mgrid[:side, :side] / side
    shapes = 1.0 * (np.hypot(rows - 0.4, columns - 0.4) < 0.25) + 0.6 * (abs(columns - 0.8) < 0.1)
    return lambda rng: shapes + 0.3 * rng.normal(size=shapes.shape)


class Lap(NamedTuple):
    seconds: float
    """The median over rounds."""
    answer: Any
    """For the last round's data."""


def race(draw: Draw, calls: Mapping[str, Call], budget: float = 0.5) -> dict[str, Lap]:
    """Time each call in turn, round after round, for about `budget` seconds in all.

    Every round draws new data, and every call gets its own copy: a processor learns the branches
    of an array that it sees twice. The first call is made once beforehand, to compile it.
    """
    rng = np.random.default_rng()
    names = list(calls)
    calls[names[0]](draw(rng))
    times: dict[str, list[float]] = {name: [] for name in names}
    answers, rounds, began = {}, 0, time.perf_counter()
    while (spent := time.perf_counter() - began) < budget or (rounds < 3 and spent < 4 * budget):
        data, rounds = draw(rng), rounds + 1
        for name in names if rounds % 2 else reversed(names):
            own = data.copy()
            start = time.perf_counter()
            answer = calls[name](own)
            times[name].append(time.perf_counter() - start)
            answers[name] = answer
    return {name: Lap(statistics.median(times[name]), answers[name]) for name in names}


def fastest(draw: Draw, calls: Mapping[str, Call]) -> str:
    """The winner of a heat."""
    if len(calls) == 1:
        return next(iter(calls))
    laps = race(draw, calls)
    return min(laps, key=lambda name: laps[name].seconds)


def alone(draw: Draw, call: Call, budget: float = 0.2) -> Lap:
    return race(draw, {"ours": call}, budget)["ours"]


def duration(seconds: float) -> str:
    unit, size = ("s", 1.0) if seconds >= 1 else ("ms", 1e-3) if seconds >= 1e-3 else ("µs", 1e-6)
    return f"{seconds / size:.3g} {unit}"


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print each row as soon as it is measured."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
