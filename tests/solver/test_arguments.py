"""An argument of the wrong kind is refused by name, in every public function."""

import inspect
from contextlib import suppress

import numpy as np
import pytest

import solver as sv
from solver._problem.intervals import Chain, Intervals

X, FUSED = [1.0, 3, 2, 5, 4, 6], sv.FusedLasso(1)
PLANE = sv.SolarPenalty([[1, 0], [1, 1]], (-1, 1))
GOOD = {
    **dict.fromkeys(["x", "theta", "positions"], X),
    **dict.fromkeys(["vectors", "matrix", "edges"], ((1, 0),)),
    **dict.fromkeys(["lam", "factor"], 1.0),
    "penalty": FUSED,
    "family": sv.Poisson(),
    "n": 6,
    "intervals": (-1, 1),
    "name": "A2",
    "callback": print,
}
WRONG = [1.5, -1, np.nan, "a", None, {}, np.ones(2), np.ones((2, 2)), [[1, 2], [3]], FUSED]
WRONG += [sv.Poisson()]


def takes_arguments(public):
    if inspect.isclass(public):
        built_by_users = sv.Penalty, sv.Family, sv.Graph, sv.FusedPath
        return issubclass(public, built_by_users) and not inspect.isabstract(public)
    return True


CALLS = {name: getattr(sv, name) for name in sv.__all__ if takes_arguments(getattr(sv, name))}
METHODS = {
    "refine": lambda family: sv.fit(X, FUSED).refine(family),
    "predict": lambda positions: sv.fit(X, FUSED).predict(positions),
    "at": lambda lam: sv.FusedPath(X).at(lam),
    "from_group": sv.SolarPenalty.from_group,
    "multiple": FUSED.__mul__,
    "base": FUSED.base,
    "support": FUSED.support,
    "group": PLANE.group,
}


@pytest.mark.parametrize("name", CALLS | METHODS)
def test_nothing_but_a_refusal_is_raised(name):
    call = (CALLS | METHODS)[name]
    parameters = inspect.signature(call).parameters
    needed = {key: GOOD[key] for key, one in parameters.items() if one.default is one.empty}
    for key in parameters:
        for wrong in WRONG:
            with suppress(sv.RefusalError):
                call(**needed | {key: wrong})


@pytest.mark.parametrize("call", [sv.bic, sv.cross_validate, sv.fit_path])
def test_the_refusal_names_the_argument(call):
    with pytest.raises(sv.RefusalError, match=r"penalty must be a penalty such as .* not 1.0"):
        call(X, 1.0)
    with pytest.raises(sv.RefusalError, match="plus must be a penalty"):
        call(X, FUSED, plus=1.0)
    with pytest.raises(sv.RefusalError, match="family must be a family"):
        call(X, FUSED, sv.Poisson)


class Ball(Intervals):
    count, matrix, entries, symmetry = Chain.count, Chain.matrix, Chain.entries, Chain.symmetry


class SquaredChain(Chain):
    pass


@pytest.mark.parametrize("kind", [Ball, SquaredChain])
def test_a_term_of_an_unknown_kind_is_refused(kind):
    class Custom(sv.Penalty):
        def terms(self, layout):
            return [kind(layout.n, -1.0, 1.0)]

    for ask in (lambda p: sv.fit(X, p), lambda p: sv.verdict(p, sv.Poisson()), lambda p: p.base(6)):
        with pytest.raises(sv.RefusalError, match=f"but it has a {kind.__name__}"):
            ask(Custom() + FUSED)
