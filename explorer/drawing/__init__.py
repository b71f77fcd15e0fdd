"""SVG shapes, axes and the palette. Nothing here knows what a picture means."""

from explorer.arrays import Array, Point
from explorer.drawing.axes import Axes, Box, padded
from explorer.drawing.canvas import Canvas
from explorer.drawing.controls import Controls, slid_to
from explorer.drawing.timeline import HIDDEN, Timeline

__all__ = [
    "HIDDEN",
    "Array",
    "Axes",
    "Box",
    "Canvas",
    "Controls",
    "Point",
    "Timeline",
    "padded",
    "slid_to",
]
