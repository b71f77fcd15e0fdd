"""The finite groups of a plane, in closed form. A point of that plane is a complex number."""

import cmath
import math
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from solver._base.arrays import Floats, Ints
from solver._base.checks import require_within
from solver._base.values import lazy
from solver.geometry.groups.catalogue import Kind
from solver.geometry.groups.factor import Factor
from solver.geometry.groups.limits import ANGLE_TOLERANCE, MAX_ENTRIES, MAX_MIRRORS

_COUNTS = np.arange(1.0, MAX_MIRRORS + 1)
# Fractions of pi with denominator m lie about 1 / m^2 apart, so the tolerance shrinks likewise.
# One tolerance for every m would close an eighth of all angles, and one radian at 355 mirrors.
_SHARE_OF_SPACING = 1e-3
_TOLERANCES = np.minimum(_SHARE_OF_SPACING / _COUNTS**2, ANGLE_TOLERANCE)
# Rounding two vectors to six decimals changes the angle between them by less than this.
_TYPED_ERROR = 2e-6
_TYPED_TOLERANCES = np.maximum(_TOLERANCES, _TYPED_ERROR)
# In radians. Rounding must not carry a horizontal mirror from 0 round to pi.
_HORIZONTAL = 1e-12


def count_mirrors(normals: Floats, *, typed: bool) -> int | None:
    """The least m such that these angles differ by multiples of pi / m, if there is one."""
    require_within(MAX_ENTRIES // MAX_MIRRORS, normals.size, "vectors", "closing this plane")
    steps = ((normals - normals[0]) / np.pi)[:, np.newaxis] * _COUNTS
    errors = np.abs(steps - np.rint(steps)).max(axis=0) * np.pi / _COUNTS
    closed = errors <= (_TYPED_TOLERANCES if typed else _TOLERANCES)
    least = int(closed.argmax())
    return least + 1 if closed[least] else None


class Dihedral(Factor):
    """`count` evenly spaced mirrors in the plane spanned by the orthonormal rows of `frame`.

    `normals` are the angles of the `base` in that frame. Mirrors and chambers are numbered
    counter-clockwise from the fundamental chamber, which lies between mirrors 0 and 1.
    """

    def __init__(
        self, columns: Ints, frame: Floats, base: Floats, normals: Floats, count: int
    ) -> None:
        self.columns = columns
        self.kinds = Counter([Kind("I", 2, count)] if count > 2 else [Kind("A", 1)] * count)
        self._frame, self._base, self._normals, self._count = frame, base, normals, count
        self._wedge = math.pi / count

    @lazy
    def misfit(self) -> float:
        turns = (self._normals - self._normals[0]).tolist()
        in_plane = max(abs(math.remainder(turn, self._wedge)) for turn in turns)
        off_plane = self._base - self._base @ self._frame.T @ self._frame
        return in_plane + float(np.abs(off_plane).max())

    def simple_roots(self) -> Floats:
        angles = self._start + np.array([np.pi / 2, self._wedge - np.pi / 2])[: self._count]
        return np.asarray(np.column_stack([np.cos(angles), np.sin(angles)]) @ self._frame)

    def fold(self, x: Floats) -> Floats:
        radius, angle = self._polar(x)
        image = cmath.rect(radius, self._start + self._fold_angle(angle))
        return self._lift(x, np.array([image]).view(np.float64))

    def log10_orbit_size(self, x: Floats, tolerance: float) -> float:
        return math.log10(max(1, self._count * len(self._seeds(x, tolerance))))

    def orbit(self, x: Floats, tolerance: float) -> Floats:
        """Counter-clockwise."""
        seeds = self._seeds(x, tolerance)
        if not seeds:
            return x[np.newaxis]
        turned = self._rotations[:, np.newaxis] * np.array(seeds)
        return self._lift(x, turned.view(np.float64).reshape(-1, 2))

    def mirror_angles(self) -> Floats:
        first = self._start % self._wedge
        if min(first, self._wedge - first) < _HORIZONTAL:
            first = 0.0
        return first + self._wedge * np.arange(self._count, dtype=np.float64)

    def word(self, x: Floats, tolerance: float) -> list[int]:
        """Search the chambers breadth first, since the base need not be simple."""
        radius, angle = self._polar(x)
        if radius <= tolerance:
            return []
        chambers, slack = 2 * self._count, tolerance / radius
        goals = {math.floor((angle + side) / self._wedge) % chambers for side in (-slack, slack)}
        mirrors = np.rint((self._normals + np.pi / 2 - self._start) / self._wedge).astype(int)
        distinct, indices = np.unique(mirrors % self._count, return_index=True)
        # Mirror k carries chamber c to chamber 2k - 1 - c.
        moves = sorted(zip(indices.tolist(), (2 * distinct - 1).tolist(), strict=True))

        arrivals: dict[int, tuple[int, int]] = {0: (0, 0)}
        queue = [0]
        for chamber in queue:
            if chamber in goals:
                break
            for index, pivot in moves:
                image = (pivot - chamber) % chambers
                if image not in arrivals:
                    arrivals[image] = chamber, index
                    queue.append(image)
        word = []
        while chamber:
            chamber, index = arrivals[chamber]
            word.append(index)
        return word[::-1]

    @lazy
    def _start(self) -> float:
        """The angle of mirror 0, chosen so that a simple base gets its own chamber."""
        first = float(self._normals[0])
        turns = (math.sin(normal - first) for normal in self._normals)
        turn = next((turn for turn in turns if abs(turn) > ANGLE_TOLERANCE), 0.0)
        return first + math.pi / 2 - self._wedge if turn > 0 else first - math.pi / 2

    @lazy
    def _rotations(self) -> NDArray[np.complex128]:
        return np.asarray(np.exp(2j * self._wedge * np.arange(self._count)))

    def _polar(self, x: Floats) -> tuple[float, float]:
        """The radius, and the angle from mirror 0."""
        across, up = (self._frame @ x).tolist()
        return math.hypot(across, up), math.atan2(up, across) - self._start

    def _fold_angle(self, angle: float) -> float:
        return abs(math.remainder(angle, 2 * self._wedge))

    def _seeds(self, x: Floats, tolerance: float) -> list[complex]:
        """The one or two images whose rotations make up the orbit; none if x is fixed."""
        radius, angle = self._polar(x)
        if radius <= tolerance:
            return []
        angle = self._fold_angle(angle)
        on_mirror = radius * min(angle, self._wedge - angle) <= tolerance
        angles = [angle] if on_mirror else [-angle, angle]
        return [cmath.rect(radius, self._start + angle) for angle in angles]

    def _lift(self, x: Floats, images: Floats) -> Floats:
        """Replace the part of x that lies in the plane."""
        return x + (images - self._frame @ x) @ self._frame
