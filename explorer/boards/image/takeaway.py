"""An image's fit as a picture, a table and a script."""

import numpy as np

from explorer.boards.image.scene import scene_of
from explorer.boards.image.state import Photo
from explorer.boards.results import Files, fit_files
from explorer.data.images import grey_png


def files(photo: Photo) -> Files:
    scene = scene_of(photo)
    fit = scene.problem(photo).solve(photo.family, photo.parameter)
    rows, columns = np.meshgrid(*(np.arange(n) + 1 for n in scene.truth.shape), indexing="ij")
    picture: Files = {"Fit as PNG": ("fit.png", lambda: grey_png(fit.mean / scene.white))}
    return picture | fit_files(scene.data, fit, {"row": rows, "column": columns})
