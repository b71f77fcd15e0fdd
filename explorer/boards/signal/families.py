"""Which families a signal's picture shows."""

from explorer.boards.shared.fitting import objections
from explorer.boards.signal.sources import observed, series_of
from explorer.boards.signal.state import MAX_COMPARED, Signal
from explorer.boards.signal.views import VIEWS


def suitable_families(signal: Signal) -> list[str]:
    return [name for name, why in objections(observed(signal), signal.penalty).items() if not why]


def compared_families(signal: Signal) -> list[str]:
    suitable = suitable_families(signal)
    if chosen := [name for name in dict.fromkeys(signal.compared) if name in suitable]:
        return chosen
    first = sorted(suitable, key=lambda name: name not in ("gaussian", signal.family))
    return first[: MAX_COMPARED - 1]


def shown_view(signal: Signal) -> str:
    """A view that cannot show this signal gives way to the plain fit."""
    return "fit" if VIEWS[signal.view].objection(signal.penalty, series_of(signal)) else signal.view


def shown_families(signal: Signal) -> list[str]:
    view = shown_view(signal)
    if view == "families":
        return compared_families(signal)
    return [signal.family if view == "fit" else "gaussian"]
