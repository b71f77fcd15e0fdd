"""A coarse layer of paint over any picture, packed as runs so that a link can hold it."""

import re
from itertools import groupby, pairwise

import numpy as np

from explorer.arrays import Point
from explorer.data.images import Greys
from solver import RefusalError

CELLS = 32
BRUSHES = (13, 70, 128, 185, 242)
"""Their grey levels. In the layer, 0 is no paint and k is the kth brush."""
# In cells.
BRUSH_RADIUS = 1.6

_LETTERS = "xabcde"
_RUN = re.compile(f"([{_LETTERS}])([0-9]{{0,4}})")


def pack(layer: Greys) -> str:
    """Such as "x70e3x29e", with nothing for the bare cells at the end."""
    runs = ((level, len(list(run))) for level, run in groupby(np.trim_zeros(layer.ravel(), "b")))
    return "".join(f"{_LETTERS[level]}{length if length > 1 else ''}" for level, length in runs)


def unpack(text: str) -> Greys:
    runs = [(_LETTERS.index(letter), int(length or 1)) for letter, length in _RUN.findall(text)]
    bare = CELLS**2 - sum(length for _, length in runs)
    if bare < 0 or _RUN.sub("", text):
        raise RefusalError("The paint cannot be read")
    levels, lengths = zip(*runs, (0, bare), strict=True)
    return np.repeat(np.array(levels, np.uint8), lengths).reshape(CELLS, CELLS)


def stroked(text: str, points: list[Point], brush: int) -> str:
    """Points run from (0, 0) at the top left to (1, 1)."""
    layer = unpack(text)
    cells = (np.clip(points, 0, 1) * CELLS).astype(int).clip(max=CELLS - 1)
    corners = [complex(*cell) for cell, _ in groupby(cells.tolist())]
    trail = [np.linspace(a, b, int(abs(b - a)) + 2) for a, b in pairwise([corners[0], *corners])]
    centres = np.arange(CELLS) + 1j * np.arange(CELLS)[:, None]
    dabs = np.unique(np.concatenate(trail).round())
    layer[(abs(centres[..., None] - dabs) < BRUSH_RADIUS).any(axis=2)] = brush
    return pack(layer)


def painted(greys: Greys, text: str) -> Greys:
    rows, columns = (np.arange(length) * CELLS // length for length in greys.shape)
    layer = unpack(text)[np.ix_(rows, columns)]
    return np.where(layer, np.array((0, *BRUSHES), np.uint8)[layer], greys)
