"""The cells of a file before anything is known of their meaning."""

from collections.abc import Iterable
from itertools import islice

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

# Python's strings take ten times the room of Arrow's, so only a batch of them exists at a time.
_BATCH_ROWS = 500


class Rows:
    """Rows of trimmed text. They are stored end to end, so a long title widens no other row."""

    def __init__(self, rows: Iterable[list[str]], *, cells_span_lines: bool = False) -> None:
        remaining, row_type = iter(rows), pa.list_(pa.large_string())
        batches = iter(lambda: list(islice(remaining, _BATCH_ROWS)), [])
        lists = pa.chunked_array((pa.array(batch, row_type) for batch in batches), row_type)
        lists = lists.combine_chunks()
        untrimmed = lists.flatten()
        self._cells = pc.utf8_trim_whitespace(untrimmed)
        self._starts: NDArray[np.int32] = lists.offsets.to_numpy()
        self.lengths: NDArray[np.int32] = np.diff(self._starts)

        # The length of each row without its trailing empty cells.
        filled = np.append(-1, np.flatnonzero(pc.not_equal(self._cells, "")))
        last_filled = filled[np.searchsorted(filled, self._starts[1:]) - 1]
        self.widths: NDArray[np.int64] = np.maximum(last_filled + 1 - self._starts[:-1], 0)

        self.lines: NDArray[np.int64] = np.arange(1, len(lists) + 1)
        if cells_span_lines:
            breaks = np.append(0, np.cumsum(pc.count_substring(untrimmed, "\n")))
            self.lines += breaks[self._starts[:-1]]

    def __getitem__(self, row: int) -> list[str]:
        cells: list[str] = self._cells.slice(self._starts[row], self.widths[row]).to_pylist()
        return cells

    def column(self, column: int, rows: NDArray[np.int64]) -> pd.Series:
        """One cell from each of some rows, empty where the row is short, indexed by line."""
        places = pa.array(self._starts[rows] + column, mask=self.lengths[rows] <= column)
        cells = pd.arrays.ArrowStringArray(self._cells.take(places).fill_null(""))
        return pd.Series(cells, index=pd.Index(self.lines[rows], name="line"))
