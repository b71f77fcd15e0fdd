"""Problems on which plain push-relabel takes quadratic time: hubs, and long thin graphs."""

import numpy as np

import solver as sv


def star(n):
    return np.column_stack([np.zeros(n - 1, int), np.arange(1, n)])


def path(n):
    return np.column_stack([np.arange(n - 1), np.arange(1, n)])


def two_hubs(n):
    return np.r_[star(n)[1:], star(n - 1) + 1]


def wheel(n):
    return np.r_[star(n), path(n)[1:]]


def broom(n):
    return np.minimum(path(n), [n // 2, n])


def tree(n):
    return np.column_stack([np.arange(n - 1) // 2, np.arange(1, n)])


def ring(n):
    return np.r_[path(n), [[0, n - 1]]]


def noise(rng, n):
    return rng.normal(size=n)


def falling(rng, n):
    return np.linspace(1, 0, n) + 0.1 * rng.normal(size=n)


def walk(rng, n):
    return rng.normal(size=n).cumsum() / np.sqrt(n)


def wave(rng, n):
    return np.sin(np.linspace(0, 20, n))


def _fused(edges, data, lam=0.5):
    return lambda rng, n: (data(rng, n), sv.FusedLasso(lam, sv.Graph(n, edges(n))))


def _isotonic(columns, data):
    return lambda rng, n: (data(rng, n), sv.Isotonic(graph=sv.Graph.grid(n // columns, columns)))


def _staggered(rng, n):
    return np.linspace(1, 0, n) + np.resize(0.05 * rng.normal(size=5), n)


# Each takes a generator and a multiple of 10 nodes, and gives the data and the penalty.
AWKWARD = {
    "fused lasso, star": _fused(star, noise),
    "fused lasso, two hubs": _fused(two_hubs, noise),
    "fused lasso, wheel": _fused(wheel, noise),
    "fused lasso, path that ends in a star": _fused(broom, noise),
    "fused lasso, binary tree of falling data": _fused(tree, falling),
    "fused lasso, ring of smooth data": _fused(ring, wave, 300),
    "isotonic, 2 columns of falling data": _isotonic(2, falling),
    "isotonic, 2 columns of smooth data": _isotonic(2, wave),
    "isotonic, 5 columns at different levels": _isotonic(5, _staggered),
    "isotonic, 10 columns of a random walk": _isotonic(10, walk),
}
