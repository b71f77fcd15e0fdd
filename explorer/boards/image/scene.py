"""The true picture, what is observed of it, and the problem of restoring it."""

import math
from typing import NamedTuple

import numpy as np
import scipy

from explorer import work
from explorer.boards.fitted import DRAWING, Observed, Problem
from explorer.boards.image.paint import painted
from explorer.boards.image.state import Photo
from explorer.data.images import WHITE, Greys, generate, scaled_down
from explorer.data.store import results
from explorer.data.uploads import uploads
from explorer.drawing.axes import Array
from solver import RefusalError


class Scene(NamedTuple):
    truth: Array
    """The mean of each pixel's datum."""
    white: float
    """The mean of a white pixel."""
    data: Observed
    usual_lam: float
    """About the standard deviation of the noise."""

    def problem(self, photo: Photo) -> Problem:
        return Problem(self.data, "fused", self.usual_lam if photo.lam is None else photo.lam)


def scene_of(photo: Photo) -> Scene:
    source = photo.picture, photo.upload, photo.side, photo.paint
    key = "image", source, photo.noise, photo.sigma, photo.photons, photo.seed
    scene: Scene = results.remember(key, 16 * photo.side**2, lambda: _observe(photo, key))
    return scene


def _greys(photo: Photo) -> Greys:
    if not photo.upload:
        return generate(photo.picture, photo.side)
    greys = (uploads.get(photo.upload) or {}).get("greys")
    if greys is None:
        raise RefusalError("This image is no longer on the server. Upload it again.")
    return scaled_down(greys.astype(np.uint8), photo.side)


def _observe(photo: Photo, key: tuple[object, ...]) -> Scene:
    """Each pixel keeps its own luck, so that painting one part leaves the noise elsewhere alone."""
    work.expect("Adding the noise", DRAWING * photo.side**2)
    greys, chance = painted(_greys(photo), photo.paint), np.random.default_rng(photo.seed)
    white = photo.photons if photo.noise == "photons" else 1
    truth = white / WHITE * greys.astype(float)
    match photo.noise:
        case "gaussian":
            values, lam = chance.normal(truth, photo.sigma), photo.sigma
        case "photons":
            values, lam = _counts(greys, white, chance.random(greys.shape)), math.sqrt(white / 2)
        case "binary":
            values, lam = (chance.random(greys.shape) < truth).astype(float), 0.5
        case "none":
            values, lam = truth, 0.1
    return Scene(truth, white, Observed(key, values), float(f"{lam:.2g}"))


def _counts(greys: Greys, white: int, luck: Array) -> Array:
    """Poisson quantiles, from one table that stacks the distribution function of each grey."""
    counts, levels = np.arange(2 * white + 30), np.arange(WHITE + 1)[:, None]
    stacked = levels + scipy.special.pdtr(counts, white / WHITE * levels)
    return (np.searchsorted(stacked.ravel(), greys + luck, "right") % counts.size).astype(float)
