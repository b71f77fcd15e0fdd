"""Pictures as grey levels from 0 to 255: generated, or read from a user's file."""

import io
import warnings
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError
from PIL.PngImagePlugin import PngInfo

from explorer import work
from explorer.drawing.axes import Array
from solver import RefusalError

Greys = NDArray[np.uint8]

WHITE = 255
MAX_SIDE = 512
"""Larger images are scaled down to this."""
MAX_PIXELS = 40_000_000
"""Larger ones are refused before they are decoded."""
SECONDS_A_PIXEL = 3e-8
FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")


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


def scaled_down(greys: Greys, side: int) -> Greys:
    scale = min(side / max(greys.shape), 1)
    height, width = (max(round(length * scale), 1) for length in greys.shape)
    return np.array(Image.fromarray(greys).resize((width, height), Image.Resampling.BOX))


def grey_png(brightness: Array, description: str) -> bytes:
    """0 is black and 1 is white."""
    file, notes = io.BytesIO(), PngInfo()
    notes.add_text("Description", description)
    greys = (WHITE * brightness.clip(0, 1)).round().astype(np.uint8)
    Image.fromarray(greys).save(file, "PNG", pnginfo=notes)
    return file.getvalue()


def read_image(content: bytes) -> tuple[Greys, str]:
    """The image in grey, at most MAX_SIDE across, and a sentence on what was done to it."""
    too_large = f"An image may have up to {MAX_PIXELS:,} pixels, and this one has"
    try:
        with warnings.catch_warnings(action="ignore"):
            # Opening reads only the header.
            image = Image.open(io.BytesIO(content), formats=FORMATS)
            width, height = image.size
            greys = _decoded(image) if width * height <= MAX_PIXELS else None
    except Image.DecompressionBombError:
        raise RefusalError(f"{too_large} far more.") from None
    except UnidentifiedImageError:
        raise RefusalError(
            f"That file is not an image of these kinds: {', '.join(FORMATS)}."
        ) from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise RefusalError("That image is damaged or incomplete, and cannot be read.") from None
    if greys is None:
        raise RefusalError(f"{too_large} {width:,} × {height:,}.")
    scaled = f", and scaled it down to {greys.shape[1]} × {greys.shape[0]}"
    note = f"Read {width:,} × {height:,} pixels as a grey image"
    return greys, f"{note}{scaled * (max(width, height) > MAX_SIDE)}."


def _decoded(image: Image.Image) -> Greys:
    work.expect("Reading the image", SECONDS_A_PIXEL * image.width * image.height)
    image.draft("L", (MAX_SIDE, MAX_SIDE))
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith(("I", "F")):
        # Converting would clip levels deeper than 8 bits.
        deep = np.nan_to_num(np.asarray(image, np.float32), posinf=0, neginf=0).clip(0)
        greys = (deep / (deep.max() or 1) * WHITE).round().astype(np.uint8)
    elif image.has_transparency_data:
        paper = Image.new("RGBA", image.size, "white")
        greys = np.array(Image.alpha_composite(paper, image.convert("RGBA")).convert("L"))
    else:
        greys = np.array(image.convert("L"))
    return scaled_down(greys, MAX_SIDE)
