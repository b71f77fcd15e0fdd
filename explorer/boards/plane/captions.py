"""What the plane shows, in words and as a formula."""

import math

import numpy as np

from explorer.boards.core.board import Facts
from explorer.boards.plane.contest import TOUCHING, Contestant, at_a_corner
from explorer.boards.plane.geometry import PlaneGeometry
from explorer.boards.plane.state import Plane, Vector
from explorer.boards.shared.descent import outcome
from explorer.boards.shared.heading import descent_facts
from explorer.words import count, number, point, subscript

# Minimisers closer than this are drawn as one.
SAME_POINT = 2e-3


def caption(plane: Plane, geometry: PlaneGeometry, contestants: list[Contestant]) -> str:
    nearest = f"U(x) = {point(geometry.nearest)}"
    if not plane.feasible:
        return "The penalty at θ is the greatest ⟨z, θ⟩ over the set Z."
    if math.hypot(*geometry.nearest) < TOUCHING:
        first = "x lies in Z, so x − Z holds the origin and the fit U(x) is (0, 0)."
    else:
        first = f"The fit {nearest} is the point of x − Z nearest the origin."
    if contestants:
        return f"{first} {_contest(plane, geometry, contestants)}"
    if not plane.descent:
        return first
    nesting = " It lies in the orbitope of every point on the way." if plane.orbitopes else ""
    return f"{first}{nesting} {_journey(plane, geometry)}"


def _journey(plane: Plane, geometry: PlaneGeometry) -> str:
    path = geometry.path
    if plane.order != "picked" or path.converged:
        return outcome(path, "it")
    steps, left = count(len(path.weights), "step"), math.dist(path.points[-1], path.target)
    return f"After {steps} of your choosing, it is {number(left, 2)} away."


def _contest(plane: Plane, geometry: PlaneGeometry, contestants: list[Contestant]) -> str:
    apart = math.dist(contestants[0].minimiser, geometry.nearest)
    if math.hypot(*geometry.nearest) < TOUCHING:
        return "Each objective in the contest is least there, skewed or not."
    if not plane.skew:
        if not geometry.group.finite:
            return "Only round objectives keep this symmetry, and all are least at that point."
        return (
            "The circle and the two outlines are level sets of objectives with the group’s "
            "symmetry. Minimised separately, all three land there."
        )
    if apart >= SAME_POINT:
        return f"The skewed objective’s minimiser has walked {number(apart, 2)} away."
    if at_a_corner(geometry.feasible, geometry.nearest):
        return "The skewed objective’s minimiser stays only because a corner holds it."
    return "At this skew, the skewed objective happens to be least there too."


def formula(plane: Plane) -> str:
    terms = [_term(vector, index) for index, vector in enumerate(plane.vectors, 1)]
    total = " + ".join(part for part, _ in terms if part).replace("+ {support:−", "− {support:")
    limits = ", ".join(limit for _, limit in terms if limit)
    where = f"  where {limits}" if limits else ""
    return f"penalty(θ) = {total or 0}{where}"


def _term(vector: Vector, index: int) -> tuple[str, str]:
    """What one vector adds to the penalty, and its constraint."""
    _, lower, upper = vector
    inner = f"⟨{{base:r{subscript(index)}}}, θ⟩"

    def times(factor: float, what: str = inner) -> str:
        return f"{{support:{number(factor)}}}{what}" if factor else ""

    if math.isinf(lower) and math.isinf(upper):
        return "", f"{inner} = 0"
    if math.isinf(lower):
        return times(upper), f"{inner} ≥ 0"
    if math.isinf(upper):
        return times(lower), f"{inner} ≤ 0"
    if lower == -upper:
        return times(upper, f"|{inner}|"), ""
    if lower == upper:
        return times(upper), ""
    return f"max({times(lower) or 0}, {times(upper) or 0})", ""


def facts(plane: Plane, geometry: PlaneGeometry, contestants: list[Contestant]) -> Facts:
    return descent_facts(geometry.group, plane.x, geometry.path) | {
        "stopped": int(geometry.path.stopped_short.sum()),
        "averaged": int(np.sum((geometry.path.weights > 0) & ~geometry.path.stopped_short)),
        "vectors": len(plane.vectors),
        "rays": sum(math.isinf(end) for vector in plane.vectors for end in vector[1:]),
        "journey": _journey(plane, geometry),
        "contest": _contest(plane, geometry, contestants) if contestants else "",
    }
