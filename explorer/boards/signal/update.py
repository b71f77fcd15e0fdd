from contextlib import suppress
from dataclasses import replace
from typing import Any

import msgspec

from explorer.boards.board import Event, unknown
from explorer.boards.codec import patch
from explorer.boards.signal import zooming
from explorer.boards.signal.editing import edit
from explorer.boards.signal.lambdas import problem_of
from explorer.boards.signal.sources import series_of
from explorer.boards.signal.state import Signal
from explorer.boards.signal.views import VIEWS
from explorer.data.penalties import PENALTIES
from explorer.data.signals import EXAMPLES, SIMULATIONS
from explorer.drawing.controls import slid_to
from solver import RefusalError

SLIDERS = {"lambda": "lam", "lambda1": "sparsity"}
_MODEL = ("penalty", "family", "parameter", "lam", "sparsity")


def update(signal: Signal, event: Event) -> Signal:
    if event.kind == "set":
        return _pinned(_set(signal, event.fields))
    if event.kind == "drag" and event.target in SLIDERS:
        return patch(signal, {SLIDERS[event.target]: slid_to(event.points[-1][0])})
    if event.target in zooming.TARGETS:
        return patch(signal, {"zoom": zooming.zoomed(signal, series_of(signal), event)})
    if event.target in ("points", "point"):
        return patch(_pinned(signal), edit(signal, series_of(signal), event))
    raise unknown(event)


def _set(signal: Signal, fields: dict[str, Any]) -> Signal:
    """A new choice brings what goes with it, unless the event names that too."""
    asked = patch(signal, fields)
    implied: dict[str, Any] = {}
    if "source" in fields:
        signal = _opened(signal, asked.source)
    elif {"noise", "size", "seed"} & fields.keys():
        implied = {"edits": (), "cursor": None, "zoom": None}
        if "noise" in fields:
            implied |= {"family": asked.noise, "parameter": None, "compared": (), "lam": None}
    if "view" in fields and not VIEWS[asked.view].suits(signal.penalty):
        implied["penalty"] = _isotonic_for(signal) if asked.view == "pooling" else "fused"
    if (implied | fields).get("penalty", signal.penalty) != signal.penalty:
        old, new = PENALTIES[signal.penalty], PENALTIES[(implied | fields)["penalty"]]
        if not (old.on_graphs and new.on_graphs and old.tuned and new.tuned):
            implied["lam"] = None
    return patch(signal, implied | fields)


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


def _isotonic_for(signal: Signal) -> str:
    """Whichever direction follows the data."""
    if _is_lost(signal):
        return "isotonic"
    problem = problem_of(signal)
    spreads = {
        name: replace(problem, penalty_name=name).solve().mean.var()
        for name in VIEWS["pooling"].penalties
    }
    return max(spreads, key=spreads.__getitem__)


def _is_lost(signal: Signal) -> bool:
    with suppress(RefusalError):
        series_of(signal)
        return False
    return True


def _pinned(signal: Signal) -> Signal:
    """Write down the lambdas chosen for the user, so that no edit or release moves them."""
    if _is_lost(signal):
        return signal
    problem, choice = problem_of(signal), PENALTIES[signal.penalty]
    return msgspec.structs.replace(
        signal,
        lam=problem.lam if choice.tuned else None,
        sparsity=problem.sparsity if choice.sparse else None,
    )
