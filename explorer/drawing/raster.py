"""Values as colours: one at a time, or a whole array as one embedded PNG."""

import base64
import io

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from explorer.arrays import Array, Point
from explorer.drawing.axes import Box
from explorer.drawing.canvas import Canvas
from explorer.drawing.markup import escape
from explorer.drawing.palette import RAMP
from explorer.words import number

Shades = NDArray[np.uint8]

LIGHTEST = 254
EMPTY = 255
"""The shade of NaN, which is transparent."""
# From this shade on, black text has more contrast than white.
_LIGHT = 112
KEY_SIZE = 0.8

_STOPS = np.linspace(0, LIGHTEST, len(RAMP))
_RGB = np.column_stack(
    [np.interp(np.arange(EMPTY + 1), _STOPS, channel) for channel in zip(*RAMP, strict=True)]
).astype(np.uint8)
COLOURS = [f"#{rgb.tobytes().hex()}" for rgb in _RGB[:EMPTY]] + ["none"]


def shades(values: Array, span: Point) -> Shades:
    """Places on the ramp; values beyond the span take the colour of its end."""
    low, high = span
    places = (values.clip(low, high) - low) / ((high - low) or 1.0) * LIGHTEST
    return np.where(np.isnan(places), EMPTY, places.round()).astype(np.uint8)


def png(levels: Shades) -> bytes:
    image, file = Image.fromarray(levels), io.BytesIO()
    image.putpalette(_RGB.tobytes())
    image.save(file, "PNG", compress_level=1, transparency=EMPTY)
    return file.getvalue()


_RAMP_PNG = png(np.arange(0, EMPTY, 2, dtype=np.uint8)[None])


def raster(canvas: Canvas, box: Box, levels: Shades) -> None:
    """Stretch an array over a box, with its first row at the top."""
    _embed(canvas, box, png(levels))


def _embed(canvas: Canvas, box: Box, image: bytes) -> None:
    canvas.add(
        f'<image x="{box.left:.1f}" y="{box.top:.1f}" width="{box.width:.1f}" '
        f'height="{box.height:.1f}" preserveAspectRatio="none" image-rendering="pixelated" '
        f'href="data:image/png;base64,{base64.b64encode(image).decode()}"/>'
    )


def write_on(canvas: Canvas, at: Point, words: str, shade: int, size: float = 1.0) -> None:
    """Centred text on a shade, which is the same in both themes."""
    em, colour = canvas.em * size, "#000" if shade >= _LIGHT else "#fff"
    canvas.add(
        f'<text x="{at[0]:.1f}" y="{at[1] + 0.33 * em:.1f}" fill="{colour}" font-size="{em:.3g}" '
        f'text-anchor="middle" font-weight="600">{escape(words)}</text>'
    )


def colour_bar(canvas: Canvas, box: Box, span: Point) -> Box:
    """The ramp between the values at its ends. Returns where the ramp itself lies."""
    low, high = map(number, span)
    left, right = (canvas.text_width(words, KEY_SIZE) + 0.7 * canvas.em for words in (low, high))
    bar, y = box.inset(left=left, right=right), box.centre[1]
    canvas.text((box.left, y), low, "muted", size=KEY_SIZE)
    canvas.text((box.right, y), high, "muted", "end", size=KEY_SIZE)
    _embed(canvas, bar, _RAMP_PNG)
    return bar
