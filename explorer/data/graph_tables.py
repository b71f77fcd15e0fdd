"""A user's table of nodes and table of edges, as the arrays of a graph."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from explorer.arrays import Array
from explorer.data.graph_layout import arrange
from explorer.data.series import LARGEST, Series
from explorer.data.tables.columns import as_names, numbers
from explorer.data.tables.wording import first_cell, quoted
from explorer.storage.uploads import Arrays
from explorer.words import count
from solver import RefusalError

MAX_NODES = 5_000
MAX_EDGES = 20_000

_COORDINATES = (("x", "y"), ("longitude", "latitude"), ("lon", "lat"), ("long", "lat"))


def guess_coordinates(nodes: pd.DataFrame) -> tuple[str | None, str | None]:
    """A pair of columns named like coordinates, if that leaves one for the values."""
    numeric = {name.lower(): name for name in nodes.iloc[:, 1:].select_dtypes("number").columns}
    for across, up in _COORDINATES:
        if numeric.keys() > {across, up}:
            return numeric[across], numeric[up]
    return None, None


def graph_arrays(
    names: pd.Series,
    observed: Series,
    ends: pd.DataFrame,
    coordinates: pd.DataFrame | None = None,
) -> tuple[Arrays, list[str]]:
    """`ends` and `coordinates` have two columns each. Also returns notes on what was assumed."""
    for size, most, what in ((len(names), MAX_NODES, "nodes"), (len(ends), MAX_EDGES, "edges")):
        if size > most:
            raise RefusalError(f"A graph may have {most:,} {what}, and this one has {size:,}.")
    if (repeated := names.duplicated() & names.notna()).any():
        raise RefusalError(f"{first_cell(names[repeated])}, which names an earlier node too.")
    index = {name: node for node, name in enumerate(as_names(names))}
    notes: list[str] = []
    edges = _edges(ends, index, notes)
    if alone := len(index) - np.unique(edges).size:
        notes.append(f"No edge reaches {count(alone, 'node')}.")
    arrays = {
        "names": np.array(list(index)),
        "places": arrange(len(index), edges) if coordinates is None else _places(coordinates),
        "values": observed.values,
        "edges": edges,
        "quantity": np.array(observed.title),
    }
    return arrays | ({} if observed.weights is None else {"weights": observed.weights}), notes


def _edges(ends: pd.DataFrame, index: dict[str, int], notes: list[str]) -> NDArray[np.int64]:
    if ends.columns[0] == ends.columns[1]:
        raise RefusalError("An edge’s two ends must come from different columns.")
    columns = []
    for _, cells in ends.items():
        nodes = np.array([index.get(name, -1) for name in as_names(cells)], np.int64)
        if (nodes < 0).any():
            raise RefusalError(
                f"{first_cell(cells[nodes < 0])}, which is not in the table of nodes."
            )
        columns.append(nodes)
    edges = np.column_stack(columns)
    if all(heading in index for heading in ends.columns):
        edges = np.vstack([[index[heading] for heading in ends.columns], edges])
        notes.append("The headings of the edges name two nodes, so they are read as an edge.")
    if (loops := edges[:, 0] == edges[:, 1]).any():
        notes.append(f"Left out {count(loops.sum(), 'self-loop')}, which no fit would feel.")
    distinct = np.unique(edges[~loops], axis=0)
    if repeats := (~loops).sum() - len(distinct):
        notes.append(f"Left out {count(repeats, 'repeated edge')}.")
    return distinct


def _places(coordinates: pd.DataFrame) -> Array:
    if coordinates.columns[0] == coordinates.columns[1]:
        raise RefusalError("The two coordinates must come from different columns.")
    places = np.column_stack([numbers(coordinates, column) for column in coordinates.columns])
    for row, column in np.argwhere(~(abs(places) <= LARGEST))[:1]:
        line, name = coordinates.index[row], quoted(coordinates.columns[column])
        raise RefusalError(f"Line {line} of column {name} has no usable coordinate.")
    return places
