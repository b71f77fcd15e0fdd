"""An image's fit as a picture, a table and a script."""

import io

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from explorer.arrays import Array
from explorer.boards.image.noise import noisy_image
from explorer.boards.image.state import ImageState
from explorer.data.images import WHITE
from explorer.exports.downloads import File
from explorer.exports.downloads.fits import Result, fit_files


def _result(state: ImageState) -> Result:
    image = noisy_image(state)
    rows, columns = np.meshgrid(*(np.arange(n) + 1 for n in image.truth.shape), indexing="ij")
    names = {"row": rows, "column": columns}
    return Result(image.problem(state), state.family, state.parameter, names)


def _picture(state: ImageState) -> File:
    result = _result(state)
    content = _grey_png(result.fit.mean / noisy_image(state).white, result.model)
    return File("fit.png", content, result.model)


def _grey_png(brightness: Array, description: str) -> bytes:
    """0 is black and 1 is white."""
    file, notes = io.BytesIO(), PngInfo()
    notes.add_text("Description", description)
    greys = (WHITE * brightness.clip(0, 1)).round().astype(np.uint8)
    Image.fromarray(greys).save(file, "PNG", pnginfo=notes)
    return file.getvalue()


FILES = {"Fit as PNG": _picture, **fit_files(_result)}
