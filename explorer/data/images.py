"""A user's image as grey levels from 0 to 255."""

import io
import warnings
from functools import partial

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from explorer import work
from solver import RefusalError

Greys = NDArray[np.uint8]

WHITE = 255
MAX_SIDE = 512
"""Larger images are scaled down to this."""
MAX_PIXELS = 40_000_000
"""Larger ones are refused before they are decoded."""
SECONDS_A_PIXEL = 8e-8
FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")


def scaled_down(greys: Greys, side: int) -> Greys:
    scale = min(side / max(greys.shape), 1)
    height, width = (max(round(length * scale), 1) for length in greys.shape)
    return np.array(Image.fromarray(greys).resize((width, height), Image.Resampling.BOX))


def read_image(content: bytes) -> tuple[Greys, str]:
    """The image in grey, at most MAX_SIDE across, and a sentence on what was done to it."""
    too_large = f"An image may have up to {MAX_PIXELS:,} pixels, and this one has"
    try:
        # Opening reads only the header.
        width, height = _opened(content).size
        seconds, decode = SECONDS_A_PIXEL * width * height, partial(_decoded, content)
        allowed = width * height <= MAX_PIXELS
        greys = work.stoppable("Reading the image", seconds, decode) if allowed else None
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
    note = f"Read {width:,} × {height:,} pixels as a grey image"
    if max(width, height) > MAX_SIDE:
        note += f", and scaled it down to {greys.shape[1]} × {greys.shape[0]}"
    return greys, f"{note}."


def _opened(content: bytes) -> Image.Image:
    with warnings.catch_warnings(action="ignore"):
        return Image.open(io.BytesIO(content), formats=FORMATS)


def _decoded(content: bytes) -> Greys:
    image = _opened(content)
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
