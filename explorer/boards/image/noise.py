"""The true picture, what is observed of it, and the problem of restoring it."""

import math
from typing import NamedTuple

import numpy as np
import scipy

from explorer import work
from explorer.arrays import Array
from explorer.boards.image.paint import painted
from explorer.boards.image.state import ImageState, Noise
from explorer.boards.shared.fitting import DRAWING, Problem
from explorer.catalogue.images import generate
from explorer.data.images import WHITE, Greys, scaled_down
from explorer.data.series import Observed
from explorer.storage.cache import cached
from explorer.storage.uploads import fetch


class NoisyImage(NamedTuple):
    truth: Array
    """The mean of each pixel's datum."""
    white: float
    """The mean of a white pixel."""
    data: Observed
    usual_lam: float
    """About the standard deviation of the noise."""

    def problem(self, state: ImageState) -> Problem:
        return Problem(self.data, state.penalty, self.usual_lam if state.lam is None else state.lam)


def noisy_image(state: ImageState) -> NoisyImage:
    greys = _greys(state.picture, state.upload, state.side, state.paint)
    return _observe(greys, state.noise, state.sigma, state.photons, state.seed)


@cached(lambda greys: greys.nbytes)
def _greys(picture: str, upload: str, side: int, paint: str) -> Greys:
    work.expect("Making the image", DRAWING * side**2)
    if not upload:
        return painted(generate(picture, side), paint)
    return painted(scaled_down(fetch(upload, "greys")["greys"].astype(np.uint8), side), paint)


@cached(lambda image: 2 * image.truth.nbytes)
def _observe(greys: Greys, noise: Noise, sigma: float, photons: int, seed: int) -> NoisyImage:
    """Each pixel has its own random draw, so painting one part leaves the other noise alone."""
    work.expect("Adding the noise", DRAWING * greys.size)
    rng, white = np.random.default_rng(seed), photons if noise == "photons" else 1
    truth = white / WHITE * greys.astype(float)
    match noise:
        case "gaussian":
            values, lam = rng.normal(truth, sigma), sigma
        case "photons":
            values, lam = _counts(greys, white, rng.random(greys.shape)), math.sqrt(white / 2)
        case "binary":
            values, lam = (rng.random(greys.shape) < truth).astype(float), 0.5
        case "none":
            values, lam = truth, 0.1
    return NoisyImage(truth, white, Observed(values), float(f"{lam:.2g}"))


def _counts(greys: Greys, white: int, uniforms: Array) -> Array:
    """Poisson quantiles, from one table that stacks the distribution function of each grey."""
    counts, levels = np.arange(2 * white + 30), np.arange(WHITE + 1)[:, None]
    stacked = levels + scipy.special.pdtr(counts, white / WHITE * levels)
    return (np.searchsorted(stacked.ravel(), greys + uniforms, "right") % counts.size).astype(float)
