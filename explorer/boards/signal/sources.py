"""From a state to its data, and from users' data to a state."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

import msgspec
import numpy as np

from explorer import work
from explorer.boards.fitted import DRAWING, Observed
from explorer.boards.signal.state import MAX_LINKED_ROWS, Signal
from explorer.data import signals
from explorer.data.series import Series, own_series
from explorer.data.store import results
from explorer.data.uploads import keep, uploads
from solver import RefusalError

# Positions, values, weights and what a series derives from them.
BYTES_A_ROW = 48


def series_of(signal: Signal) -> Series:
    """Raises RefusalError, with words for the user, if users' data are gone or unsound."""
    series: Series | None = results.get(key := _key(signal))
    if series is None:
        series = _edited(signal) if signal.edits else _original(signal)
        results.put(key, series, BYTES_A_ROW * series.values.size)
    return series


def observed(signal: Signal) -> Observed:
    series = series_of(signal)
    return Observed(_key(signal), series.values, series.weights, series.positions)


def kind_of_data(signal: Signal) -> str:
    """The family that the data came from, as far as is known."""
    if signal.source in signals.EXAMPLES:
        return signals.EXAMPLES[signal.source].family
    return signal.family if signal.source == "own" else signal.noise


def fields_for(series: Series, visitor: str = "") -> dict[str, Any]:
    """The fields that open users' data."""
    columns = {"values": series.values, "positions": series.positions}
    if series.weights is not None:
        columns["weights"] = series.weights
    fields = {"source": "own", "title": series.title[:80], "dates": series.dates}
    if series.values.size > MAX_LINKED_ROWS:
        return fields | {"upload": keep(columns, visitor)}
    return fields | {name: column.tolist() for name, column in columns.items()}


def _key(signal: Signal) -> Hashable:
    own = signal.upload, signal.title, signal.dates
    linked = repr((signal.values, signal.positions, signal.weights))
    return (
        "signal",
        signal.source,
        signal.noise,
        signal.size,
        signal.seed,
        signal.edits,
        own,
        linked,
    )


def _original(signal: Signal) -> Series:
    if signal.source in signals.EXAMPLES:
        return signals.example(signal.source)
    if signal.source in signals.SIMULATIONS:
        work.expect("Simulating the data", DRAWING * signal.size)
        return signals.simulation(signal.source, signal.noise, signal.size, signal.seed)
    if signal.source == "sketch":
        return signals.blank(signal.noise)
    linked = {"values": signal.values, "positions": signal.positions, "weights": signal.weights}
    columns = uploads.get(signal.upload) or {
        name: np.array(column) for name, column in linked.items() if column
    }
    if "values" not in columns:
        raise RefusalError(
            "A link cannot carry a large file, and this server does not hold this one. "
            "Open the file again with “Own data”: your settings are kept."
        )
    work.expect("Sorting the data", DRAWING * columns["values"].size)
    positions, weights = columns.get("positions"), columns.get("weights")
    return own_series(signal.title, columns["values"], positions, weights, signal.dates)


def _edited(signal: Signal) -> Series:
    series = series_of(msgspec.structs.replace(signal, edits=()))
    values = series.values.copy()
    for row, value in signal.edits:
        if row < values.size and series.weight(row):
            values[row] = value
    title = "Your sketch" if signal.source == "sketch" else f"{series.title} (edited)"
    return replace(series, title=title, values=values)
