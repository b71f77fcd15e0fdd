"""From a state to its data, and from users' data to a state."""

from dataclasses import replace
from typing import Any

import numpy as np

from explorer import work
from explorer.arrays import Array
from explorer.boards.shared.fitting import DRAWING
from explorer.boards.signal.state import MAX_LINKED_ROWS, Edit, Signal
from explorer.catalogue import signals
from explorer.data.series import Observed, Series, own_series
from explorer.storage.cache import cached
from explorer.storage.uploads import fetch, keep, uploads

# Positions, values, weights and what a series derives from them.
BYTES_A_ROW = 48
_COLUMNS = ("values", "positions", "weights")

_cached_series = cached(lambda series: BYTES_A_ROW * series.values.size)


def series_of(signal: Signal) -> Series:
    """Raises RefusalError, with words for the user, if users' data are gone or unsound."""
    series = _original(signal)
    if not signal.edits:
        return series
    title = "Your sketch" if signal.source == "sketch" else f"{series.title} (edited)"
    return _edited(series, signal.edits, title)


def observed(signal: Signal) -> Observed:
    return series_of(signal).observed


def kind_of_data(signal: Signal) -> str:
    """The family that the data came from, as far as is known."""
    if signal.source in signals.EXAMPLES:
        return signals.EXAMPLES[signal.source].family
    return signal.family if signal.source == "own" else signal.noise


def fields_for(series: Series, visitor: str = "") -> dict[str, Any]:
    """The fields that open users' data."""
    columns = {name: column for name in _COLUMNS if (column := getattr(series, name)) is not None}
    fields = {"source": "own", "title": series.title[:80], "dates": series.dates}
    if series.values.size > MAX_LINKED_ROWS:
        return fields | {"upload": keep(columns, visitor)}
    return fields | {name: column.tolist() for name, column in columns.items()}


def _original(signal: Signal) -> Series:
    if signal.source in signals.EXAMPLES:
        return signals.example(signal.source)
    if signal.source in signals.SIMULATIONS:
        return _simulated(signal.source, signal.noise, signal.size, signal.seed)
    if signal.source == "sketch":
        return signals.blank(signal.noise)
    linked = {name: np.array(column) for name in _COLUMNS if (column := getattr(signal, name))}
    return _own(signal.title, signal.dates, signal.upload, **linked)


@_cached_series
def _simulated(shape: str, noise: str, size: int, seed: int) -> Series:
    work.expect("Simulating the data", DRAWING * size)
    return signals.simulation(shape, noise, size, seed)


@_cached_series
def _own(title: str, dates: bool, upload: str, **linked: Array) -> Series:
    columns = linked if "values" in linked and not uploads.get(upload) else fetch(upload, "values")
    work.expect("Sorting the data", DRAWING * columns["values"].size)
    positions, weights = columns.get("positions"), columns.get("weights")
    return own_series(title, columns["values"], positions, weights, dates)


@_cached_series
def _edited(series: Series, edits: tuple[Edit, ...], title: str) -> Series:
    values = series.values.copy()
    for row, value in edits:
        if row < values.size and series.weight(row):
            values[row] = value
    return replace(series, title=title, values=values)
