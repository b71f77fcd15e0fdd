"""The solver beside the fastest of its peers, through `fit`, with the answers compared."""

import statistics
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
import peers
from scipy.spatial import Delaunay
from timing import Call, Draw, duration, fastest, image, race, signal, table

import solver as sv
from solver._base.arrays import Floats


class Case(NamedTuple):
    label: str
    draw: Draw
    ours: Call
    peers: dict[str, Call]


def compare(title: str, cases: Iterable[Case], budget: float = 1.0) -> None:
    ratios = []

    def row(case: Case) -> list[str]:
        name = fastest(case.draw, case.peers)
        ours, peer = race(case.draw, {"ours": case.ours, name: case.peers[name]}, budget).values()
        ratios.append(peer.seconds / ours.seconds)
        times = duration(ours.seconds), name, duration(peer.seconds), f"{ratios[-1]:,.2f}x"
        return [case.label, *times, f"{abs(ours.answer - peer.answer).max():.0e}"]

    header = ["Case", "Ours", "Fastest peer", "Its time", "Speed-up", "Largest difference"]
    table(title, header, map(row, cases))
    print(f"\nGeometric mean {statistics.geometric_mean(ratios):,.2f}x; least {min(ratios):,.2f}x.")


def _fused(names: list[str], sizes: list[int], lams: list[float]) -> Iterator[Case]:
    for name, n, lam in product(names, sizes, lams):
        rescanning = n <= 100 or name in ("noisy", "heavy-tailed", "constant")
        yield Case(
            f"{name}, n = {n:,}, λ = {lam:g}",
            signal(name, n),
            lambda x, lam=lam: sv.fit(x, sv.FusedLasso(lam)).mean,
            peers.fused(lam, rescanning=rescanning),
        )


def _isotonic(names: list[str], sizes: list[int]) -> Iterator[Case]:
    for name, n in product(names, sizes):
        yield Case(f"{name}, n = {n:,}", signal(name, n), _fit_isotonic, peers.isotonic())


def _fit_isotonic(x: Floats) -> Floats:
    return sv.fit(x, sv.Isotonic()).mean


def fused() -> None:
    compare("Fused lasso, noisy", _fused(["noisy"], [10**4, 10**6], [0.1, 1, 10, 100, 1000]))
    compare("Fused lasso, smooth", _fused(["smooth"], [10**5, 10**6], [0.1, 10, 1000]))
    others = ["nearly smooth", "sorted", "constant", "heavy-tailed"]
    compare("Fused lasso, other signals", _fused(others, [10**5], [0.1, 10, 1000]), 0.3)


def isotonic() -> None:
    compare("Isotonic, noisy", _isotonic(["noisy ramp", "noisy"], [10**4, 10**6]))
    others = ["sorted", "nearly sorted", "smooth", "constant", "heavy-tailed"]
    compare("Isotonic, other signals", _isotonic(others, [10**4, 10**6]), 0.3)


def small() -> None:
    def fit_fused(x: Floats) -> Floats:
        return sv.fit(x, sv.FusedLasso(1.0)).mean

    calls = {"fused lasso": fit_fused, "isotonic": _fit_isotonic, **peers.isotonic()}
    laps = race(signal("noisy ramp", 100), calls)
    unit = laps["SciPy"].seconds
    rows = ([name, duration(s), f"{s / unit:.2f}"] for name, (s, _) in laps.items())
    table("100 points", ["Call", "Time", "In calls of SciPy's isotonic regression"], rows)


def trend() -> None:
    cases = (
        Case(
            f"n = {n:,}, λ = {lam:g}",
            signal("noisy wave", n),
            lambda x, lam=lam: sv.fit(x, sv.TrendFilter(lam)).mean,
            peers.trend(lam),
        )
        for n, lam in product([10**3, 10**4, 10**5], [1, 100, 10**4])
    )
    compare("Linear trend filter", cases)


def graphs() -> None:
    grid, rng = sv.Graph.grid(100, 100), np.random.default_rng()
    triangles = Delaunay(np.indices((100, 100)).reshape(2, -1).T + rng.uniform(size=(grid.n, 2)))
    sides = np.sort(triangles.simplices[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2))
    mesh = sv.Graph(grid.n, np.unique(sides, axis=0))
    cases = (
        Case(
            f"{name}, λ = {lam:g}",
            lambda rng: image(100)(rng).ravel(),
            lambda x, lam=lam, graph=graph: sv.fit(x, sv.FusedLasso(lam, graph)).mean,
            peers.graph(lam, graph.edges),
        )
        for (name, graph), lam in product({"grid": grid, "mesh": mesh}.items(), [0.05, 0.3, 2])
    )
    compare("Fused lasso on 10,000 nodes", cases)
    slope = np.indices((100, 100)).sum(axis=0) / 100
    lattices = (
        Case(
            f"noise {noise:g}",
            lambda rng, noise=noise: slope + noise * rng.normal(size=slope.shape),
            _fit_isotonic,
            peers.graph(None, grid.edges),
        )
        for noise in (0.1, 1)
    )
    compare("Isotonic on a 100 x 100 lattice", lattices)


def images() -> None:
    """The peer is approximate: give it ever more iterations, and see how near it comes."""
    x = image(512)(np.random.default_rng())

    def rows(lam: float) -> Iterator[list[str]]:
        def objective(theta: Floats) -> float:
            variation = sum(abs(np.diff(theta, axis=axis)).sum() for axis in (0, 1))
            return float(((theta - x) ** 2).sum() / 2 + lam * variation)

        calls = {f"{m}, {k} iterations": peers.image(lam, m, k) for m, k in IMAGE_METHODS}
        laps = race(lambda _: x, {"ours": lambda x: sv.fit(x, sv.FusedLasso(lam)).mean, **calls})
        ours = laps.pop("ours")
        least = objective(ours.answer)
        for name, peer in laps.items():
            times = duration(ours.seconds), name, duration(peer.seconds)
            excess = f"{objective(peer.answer) / least - 1:.0e}"
            yield [f"{lam:g}", *times, f"{peer.seconds / ours.seconds:.2f}x", excess]

    header = ["λ", "Ours, exact", "prox_tv", "Its time", "Speed-up", "Its relative excess"]
    table("Fused lasso, 512 x 512", header, (row for lam in (0.1, 0.3, 1) for row in rows(lam)))


IMAGE_METHODS = [("dr", 35), ("kolmogorov", 30), ("kolmogorov", 100), ("kolmogorov", 400)]


def poisson() -> None:
    cases = (
        Case(
            f"n = 10,000, λ = {lam:g}",
            signal("counts", 10**4),
            lambda x, lam=lam: sv.fit(x, sv.FusedLasso(lam), sv.Poisson()).mean,
            peers.poisson_fused(lam),
        )
        for lam in (1, 10, 100)
    )
    compare("Poisson fused lasso", cases)
