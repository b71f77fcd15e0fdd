"""Trend filtering problems of any size whose exact answer is known, because it was chosen first.

Pick a spline theta and a dual point alpha that is at +-lam on its knots and within them elsewhere.
Then theta is the fit of x = theta + D' alpha. Whole numbers keep D' alpha exact however large lam
is, and rounding x moves the fit by no more than it moves x.
"""

from fractions import Fraction

import numpy as np


def planted_trend(rng, n, order, knots, positions=None):
    """Return (x, lam, the exact fit). Positions, if given, are whole numbers."""
    t = np.arange(n) if positions is None else positions
    spans = [(t[k:] - t[:-k]).astype(object) for k in range(1, order + 1)]
    count, half = n - order - 1, (n - order - 1) // (2 * max(knots, 1))

    # One smooth hump of alpha for each knot, in turn up and down, and roughened to look like noise.
    hump, place = np.divmod(np.arange(count), 2 * half)
    signs = np.where(hump < max(knots, 1), (-1) ** hump, 0)
    lam = half ** (order + 1) * 2**40 // 64
    heights = (place.astype(object) * (2 * half - place)) ** 4 * lam // half**8
    roughness = np.minimum(rng.integers(1, 2**38, count).astype(object), heights)
    is_knot = (place == half) & (hump < knots)
    force = signs * (heights - np.where(is_knot, 0, roughness))
    for k in range(order, -1, -1):
        force = -np.diff(force, prepend=0, append=0)
        if k and positions is not None:
            force = force * Fraction(k) / spans[k - 1]

    theta = np.cumsum(np.r_[0, signs * is_knot].astype(object))
    theta = 2 * theta - (knots > 0)
    for k in range(order, 0, -1):
        theta = np.cumsum(np.r_[0, theta * spans[k - 1]])
    theta, force = theta.astype(float), force.astype(float)
    theta = theta / (abs(theta).max() or 1.0) + 1.0
    noise = force.std()
    return theta + force / noise, lam / noise * (1 if knots else 2), theta
