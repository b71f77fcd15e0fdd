"""Orbits and orbitopes by brute force, which owe nothing to the solver."""

import numpy as np
from scipy.optimize import linprog


def orbit(point, vectors):
    """Reflect until nothing new appears. The group must be finite."""
    units = [np.array(vector) / np.linalg.norm(vector) for vector in vectors]
    found = [np.array(point, float)]
    for known in found:
        for unit in units:
            image = known - 2 * (known @ unit) * unit
            if np.linalg.norm(np.array(found) - image, axis=1).min() > 1e-8:
                found.append(image)
    return np.array(found)


def distance_to_hull(point, corners):
    """In the maximum norm, by a linear programme over the corners' weights."""
    count, size = corners.shape
    slack = -np.ones((size, 1))
    rows = np.block([[corners.T, slack], [-corners.T, slack]])
    total = [[1] * count + [0]]
    return linprog([0] * count + [1], rows, np.r_[point, np.negative(point)], total, [1]).fun
