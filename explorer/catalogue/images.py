"""The images on offer. Each gives a brightness from 0 to 1 at every place in the unit square."""

from collections.abc import Callable

import numpy as np

from explorer.arrays import Array
from explorer.data.images import WHITE, Greys


def _shapes(x: Array, y: Array) -> Array:
    disc = np.hypot(x - 0.33, y - 0.34) < 0.22
    square = np.maximum(abs(x - 0.7), abs(y - 0.7)) < 0.19
    triangle = (y < 0.9) & (y - 0.64 > 1.5 * abs(x - 0.25))
    bar = (abs(x - 0.78) < 0.04) & (abs(y - 0.25) < 0.15)
    return np.select([disc, square, triangle, bar], [0.9, 0.6, 0.75, 0.9], 0.15)


def _sun(x: Array, y: Array) -> Array:
    radius, angle = np.hypot(x - 0.5, y - 0.5), np.arctan2(y - 0.5, x - 0.5)
    rays = (abs(radius - 0.36) < 0.1) & (np.cos(8 * angle) > 0.2)
    return np.select([radius < 0.2, rays], [0.95, 0.7], 0.15)


def _checks(x: Array, y: Array) -> Array:
    """Smaller towards one corner, to show which sizes a lambda wipes out."""
    return np.where((np.floor(2 ** (3.5 * x)) + np.floor(2 ** (3.5 * y))) % 2, 0.85, 0.15)


def _hill(x: Array, y: Array) -> Array:
    radius: Array = np.hypot(x - 0.5, y - 0.5)
    return 0.05 + 0.9 * np.exp(-8 * radius**2)


GENERATED: dict[str, tuple[str, Callable[[Array, Array], Array]]] = {
    "shapes": ("Shapes", _shapes),
    "sun": ("Sun", _sun),
    "checks": ("Shrinking checks", _checks),
    "hill": ("Smooth hill", _hill),
    "blank": ("Blank, to paint on", lambda x, _: np.full_like(x, 0.15)),
}


def generate(name: str, side: int) -> Greys:
    y, x = (np.indices((side, side)) + 0.5) / side
    return (WHITE * GENERATED[name][1](x, y)).round().astype(np.uint8)
