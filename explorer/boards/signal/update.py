from contextlib import suppress
from typing import Any

import msgspec

from explorer.boards.core.board import Event, unknown
from explorer.boards.core.codec import patch
from explorer.boards.shared.fitting import Problem
from explorer.boards.shared.model import SLIDERS, with_slider
from explorer.boards.signal import zooming
from explorer.boards.signal.editing import edit
from explorer.boards.signal.lambda_range import problem_of
from explorer.boards.signal.sources import observed, series_of
from explorer.boards.signal.state import Signal
from explorer.boards.signal.views import VIEWS
from explorer.catalogue import PENALTIES
from explorer.catalogue.signals import EXAMPLES, SIMULATIONS
from explorer.storage.uploads import may_be_same
from solver import RefusalError

_MODEL = ("penalty", "family", "parameter", "lam", "sparsity")


def update(signal: Signal, event: Event) -> Signal:
    if event.kind == "set":
        return _set(signal, event.fields)
    if event.target in SLIDERS:
        return with_slider(signal, event)
    if event.target in zooming.TARGETS:
        return patch(signal, {"zoom": zooming.zoomed(signal, series_of(signal), event)})
    if event.target not in ("points", "point"):
        raise unknown(event)
    if event.kind == "press":
        return signal
    return patch(settle(signal), edit(signal, series_of(signal), event))


def _set(signal: Signal, fields: dict[str, Any]) -> Signal:
    """A new choice brings what goes with it, unless the event names that too."""
    asked = patch(signal, fields)
    if fields.get("upload") and may_be_same(signal.upload, asked.upload):
        return asked
    implied: dict[str, Any] = {}
    if "source" in fields:
        signal = _opened(signal, asked.source)
    elif {"noise", "size", "seed"} & fields.keys():
        implied = {"edits": (), "cursor": None, "zoom": None}
        if "noise" in fields:
            implied |= {"family": asked.noise, "parameter": None, "compared": (), "lam": None}
    if "penalty" in fields:
        implied |= {"aside": None, **_lambda_for(signal, asked.penalty)}
    elif "view" in fields:
        signal = _suited(patch(signal, implied), asked.view)
    return patch(signal, implied | fields)


def _lambda_for(signal: Signal, penalty: str) -> dict[str, Any]:
    """A new penalty chooses its own lambda, unless the old one means the same under it."""
    old, new = PENALTIES[signal.penalty], PENALTIES[penalty]
    alike = old.on_graphs and new.on_graphs and old.tuned and new.tuned
    return {} if old is new or alike else {"lam": None}


def _suited(signal: Signal, view: str) -> Signal:
    """With a penalty that the view can show: the user's own wherever it can be."""
    if signal.aside and VIEWS[view].suits(signal.aside.penalty):
        return patch(signal, signal.aside._asdict() | {"aside": None})
    if VIEWS[view].suits(signal.penalty):
        return signal
    aside = signal.aside or (signal.penalty, signal.lam, signal.sparsity)
    suitable = list(filter(VIEWS[view].suits, PENALTIES))
    penalty = _closest_to_data(signal, suitable) if view == "pooling" else suitable[0]
    return patch(signal, {"penalty": penalty, "aside": aside, **_lambda_for(signal, penalty)})


def _opened(signal: Signal, source: str) -> Signal:
    if example := EXAMPLES.get(source):
        model: dict[str, Any] = {"family": example.family, "penalty": example.penalty}
    elif source == "own" and signal.source == "own" and _is_lost(signal):
        model = {name: getattr(signal, name) for name in _MODEL}
    elif source == "own":
        model = {}
    else:
        model = {"noise": signal.noise, "family": signal.noise, "size": signal.size}
        model |= {"penalty": SIMULATIONS[source].penalty} if source != "sketch" else {"lam": 2.0}
    opened = Signal(source=source, **model)
    suits = VIEWS[signal.view].suits(opened.penalty)
    return msgspec.structs.replace(opened, view=signal.view) if suits else opened


def _closest_to_data(signal: Signal, constraints: list[str]) -> str:
    """A projection that keeps more of the data's variance lies nearer to them."""
    if _is_lost(signal):
        return constraints[0]
    data = observed(signal)
    return max(constraints, key=lambda name: Problem(data, name).solve().mean.var())


def _is_lost(signal: Signal) -> bool:
    with suppress(RefusalError):
        series_of(signal)
        return False
    return True


def settle(signal: Signal) -> Signal:
    """Write down the lambdas chosen for the user, so that no edit or release moves them."""
    if _is_lost(signal):
        return signal
    problem, choice = problem_of(signal), PENALTIES[signal.penalty]
    return msgspec.structs.replace(
        signal,
        lam=problem.lam if choice.tuned else None,
        sparsity=problem.sparsity if choice.sparse else None,
    )
