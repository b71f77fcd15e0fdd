"""What has no peer to race: growth, memory, accuracy at the limits, and every other call."""

import multiprocessing
import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np
from timing import SIGNALS, Call, Draw, alone, duration, image, signal, table

import solver as sv
from solver._solve.limits import TREND_POINTS

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
from networks import AWKWARD
from planted import planted_trend

LINEAR: dict[str, tuple[str, Call]] = {
    "fused lasso, noisy": ("noisy", lambda x: sv.fit(x, sv.FusedLasso(10))),
    "fused lasso, smooth": ("smooth", lambda x: sv.fit(x, sv.FusedLasso(10))),
    "fused lasso, nearly smooth": ("nearly smooth", lambda x: sv.fit(x, sv.FusedLasso(10))),
    "fused lasso, weighted": ("noisy", lambda x: sv.fit(x, sv.FusedLasso(10), weights=x * x)),
    "isotonic, noisy": ("noisy ramp", lambda x: sv.fit(x, sv.Isotonic())),
    "isotonic, nearly sorted": ("nearly sorted", lambda x: sv.fit(x, sv.Isotonic())),
}


def scaling() -> None:
    sizes = [10**5, 10**6, 10**7]

    def rows() -> Iterator[list[str]]:
        for label, (name, call) in LINEAR.items():
            times = [duration(alone(signal(name, n), call).seconds) for n in sizes]
            # A process of its own for each, since freed memory would be used again unseen.
            with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
                peaks = [f"{pool.apply(_peak_memory, (label, n)):.1f}x" for n in sizes[1:]]
            yield [label, *times, *peaks]

    header = ["Call", *(f"{n:,}" for n in sizes), *(f"Memory at {n:,}" for n in sizes[1:])]
    table("Growth, with peak extra memory as a multiple of the input's", header, rows())


def awkward() -> None:
    sizes = [10**4, 10**5, 10**6]

    def seconds(name: str, n: int) -> float:
        return alone(lambda rng: [*AWKWARD[name](rng, n)], lambda given: sv.fit(*given)).seconds

    rows = ([name, *(duration(seconds(name, n)) for n in sizes)] for name in AWKWARD)
    table("Growth on hubs and thin graphs", ["Call", *(f"{n:,} nodes" for n in sizes)], rows)


def _peak_memory(label: str, n: int) -> float:
    """From Linux's account of the process, which includes what kernels allocate."""

    def kilobytes(field: str) -> int:
        return int(Path("/proc/self/status").read_text().split(f"{field}:")[1].split()[0])

    name, call = LINEAR[label]
    x = SIGNALS[name](np.random.default_rng(), n)
    call(x[:: n // 50_000])
    Path("/proc/self/clear_refs").write_text("5")  # Forget the peak so far.
    before = kilobytes("VmRSS")
    call(x)
    return (kilobytes("VmHWM") - before) * 1024 / x.nbytes


def accuracy() -> None:
    def rows() -> Iterator[list[object]]:
        for (order, limit), knots in product(TREND_POINTS.items(), [0, 5, 500]):
            for n in (10**4, limit):
                x, lam, exact = planted_trend(np.random.default_rng(), n, order, knots)
                penalty = sv.TrendFilter(lam, order)
                seconds, fit = alone(lambda _, x=x: x, lambda x, p=penalty: sv.fit(x, p), 0.05)
                gap, error = fit.gap / (fit.objective + x @ x / 2), abs(fit.mean - exact).max()
                figures = f"{lam:.0e}", duration(seconds), f"{gap:.0e}", f"{error:.0e}"
                yield [order, f"{n:,}", knots, *figures]

    header = ["Order", "n", "Knots", "λ", "Time", "Relative gap", "Largest error"]
    table("Trend filters whose exact fit is known, up to each order's limit", header, rows())


def rest() -> None:
    rows = ([label, duration(alone(draw, call).seconds)] for label, draw, call in _other_calls())
    table("Everything else", ["Call", "Time"], rows)


def _other_calls() -> Iterator[tuple[str, Draw, Call]]:
    rng, n = np.random.default_rng(), 100_000
    noisy, counts, few = signal("noisy", n), signal("counts", n), signal("counts", 1000)
    fused, trend, poisson = sv.FusedLasso(10), sv.TrendFilter(100), sv.Poisson()
    weights, places = rng.uniform(1, 2, n), rng.uniform(size=n)

    def fitting(*arguments: object, **options: object) -> Call:
        return lambda x: sv.fit(x, *arguments, **options)

    yield "fused lasso, 100,000 points", noisy, fitting(fused)
    yield "... with weights", noisy, fitting(fused, weights=weights)
    yield "... with sorted positions", noisy, fitting(fused, positions=np.sort(places))
    yield "... with unsorted positions", noisy, fitting(fused, positions=places)
    yield (
        "... with a tenth missing",
        noisy,
        lambda x: sv.fit(np.where(places < 0.1, np.nan, x), fused),
    )
    yield "... with one λ an edge", noisy, fitting(sv.FusedLasso(10 * weights[1:]))
    yield "... plus a lasso", noisy, fitting(fused + sv.Lasso(0.5))
    yield "... with gap, objective and pieces", noisy, lambda x: repr(sv.fit(x, fused))
    yield "... binomial", lambda rng: 1.0 * (noisy(rng) > 0), fitting(fused, sv.Binomial())
    for family in (poisson, sv.Gamma(), sv.NegativeBinomial(), sv.InverseGaussian()):
        yield f"... {family.name}", counts, fitting(fused, family)
    for family in (sv.Multinomial(), sv.CorrelatedGaussian(), sv.NormPower()):
        yield f"... {family.name}", counts, fitting(fused, family)
    yield "... exact path", noisy, sv.FusedPath
    yield "... path of 40 λ", noisy, lambda x: sv.fit_path(x, fused)
    yield "... BIC over 40 λ", noisy, lambda x: sv.bic(x, fused)
    yield "... 5-fold cross-validation over 40 λ", noisy, lambda x: sv.cross_validate(x, fused)
    yield "isotonic with weights, 100,000 points", noisy, fitting(sv.Isotonic(), weights=weights)
    yield "nearly isotonic, 100,000 points", noisy, fitting(sv.NearlyIsotonic(10))
    yield "lasso, 100,000 points", noisy, fitting(sv.Lasso(1))

    yield "linear trend filter, 1,000 points", few, fitting(trend)
    yield "... Poisson", few, fitting(trend, poisson)
    yield "... plus isotonic", few, fitting(trend + sv.Isotonic())
    yield "... 5-fold cross-validation over 40 λ", few, lambda x: sv.cross_validate(x, trend)
    yield (
        "Poisson fused lasso solved directly, 1,000 points",
        few,
        fitting(fused, poisson, direct=True),
    )
    yield (
        "binomial trend filter, 100,000 values of 0 or 1",
        lambda rng: 1.0 * (rng.uniform(size=n) < np.linspace(0.1, 0.9, n)),
        fitting(trend, sv.Binomial()),
    )
    dense = sv.GeneralizedLasso(rng.normal(size=(200, 200)), 0.1)
    yield "generalized lasso, dense 200 x 200", signal("noisy", 200), fitting(dense)

    ring = sv.Graph(10, [(i, (i + 1) % 10) for i in range(10)])
    yield "fused lasso, 10 nodes", signal("noisy", 10), fitting(sv.FusedLasso(0.5, ring))
    yield "fused lasso, 64 x 64", image(64), fitting(sv.FusedLasso(0.3))
    yield "... solved directly", image(64), fitting(sv.FusedLasso(0.3), direct=True)
    yield "... the λ that flattens it", image(64), lambda x: sv.lambda_max(x, fused)
    for d in (2, 5):
        scattered = fitting(sv.Isotonic(), positions=rng.uniform(size=(10_000, d)))
        yield f"isotonic, 10,000 points with {d} predictors", signal("noisy", 10_000), scattered
    yield "block estimators, 100 x 100", image(100), sv.block_estimates
    eight, roots = signal("noisy", 8), sv.simple_roots("E8")
    yield "naming E8 from its base", eight, lambda _: sv.reflection_group(roots).name
    yield (
        "... and one majorization",
        eight,
        lambda x: sv.reflection_group(roots).majorizes(x, x / 2),
    )
    yield "naming the fused lasso's group, 100,000 points", eight, lambda _: fused.group(n).name
