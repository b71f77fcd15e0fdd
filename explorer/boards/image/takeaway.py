"""An image's fit as a picture, a table and a script."""

import numpy as np

from explorer.boards.board import File
from explorer.boards.image.scene import scene_of
from explorer.boards.image.state import Photo
from explorer.boards.results import Result, fit_files
from explorer.data.images import grey_png


def _result(photo: Photo) -> Result:
    scene = scene_of(photo)
    rows, columns = np.meshgrid(*(np.arange(n) + 1 for n in scene.truth.shape), indexing="ij")
    names = {"row": rows, "column": columns}
    return Result(scene.problem(photo), photo.family, photo.parameter, names)


def _picture(photo: Photo) -> File:
    result = _result(photo)
    content = grey_png(result.fit.mean / scene_of(photo).white, result.model)
    return File("fit.png", content, result.model)


FILES = {"Fit as PNG": _picture, **fit_files(_result)}
