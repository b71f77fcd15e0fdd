"""What the plane shows, in words and as a formula."""

import math

import numpy as np

import solver as sv
from explorer.boards.plane.contest import Contestant, at_a_corner
from explorer.boards.plane.scene import Scene
from explorer.boards.plane.state import Plane, Vector
from explorer.drawing.words import count, group_name, number, point, subscript

# Minimisers closer than this are drawn as one.
SAME_POINT = 2e-3


def heading(group: sv.ReflectionGroup) -> tuple[str, str]:
    """The group's name and order, and what its mirrors do."""
    if not group.finite:
        return f"Group {group_name(group.name)}", group.description
    name = f"Group {group_name(group.name)}, order {group.order}"
    if group.order == 1:
        return "Trivial group, order 1", "no mirrors"
    return name, f"{count(int(group.mirror_count), 'mirror')}, {group.order} chambers"


def caption(plane: Plane, scene: Scene, contestants: list[Contestant]) -> str:
    nearest = f"U(x) = {point(scene.nearest)}"
    if not plane.feasible:
        return "The penalty at θ is the greatest ⟨z, θ⟩ over the set Z."
    if math.hypot(*scene.nearest) < 1e-9:
        first = "x lies in Z, so x − Z holds the origin and the fit U(x) is (0, 0)."
    else:
        first = f"The fit {nearest} is the point of x − Z nearest the origin."
    if contestants:
        return f"{first} {_contest(plane, scene, contestants)}"
    if not plane.descent:
        return first
    nesting = " It lies in the orbitope of every point on the way." * plane.orbitopes
    return f"{first}{nesting} {journey(scene.path, plane.order == 'picked')}"


def journey(path: sv.Descent, picked: bool = False) -> str:
    steps, short = len(path.weights), int(path.stopped_short.sum())
    left = math.dist(path.points[-1], path.target)
    if not path.converged:
        if picked:
            return f"After {count(steps, 'step')} of your choosing, it is {number(left, 2)} away."
        return f"Descent was cut short after {count(steps, 'step')}, still {number(left, 2)} away."
    if steps == 0:
        return "Descent starts there, and needs no step."
    arrives = "reaches it" if left < 1e-12 else f"comes within {number(left, 1)} of it"
    stops = f", {short} stopped short by an interval" * (short > 0)
    return f"Reflecting and averaging {arrives} in {count(steps, 'step')}{stops}."


def _contest(plane: Plane, scene: Scene, contestants: list[Contestant]) -> str:
    apart = math.dist(contestants[0].minimiser, scene.nearest)
    if math.hypot(*scene.nearest) < 1e-9:
        return "Each objective in the contest is least there, skewed or not."
    if not plane.skew:
        if not scene.group.finite:
            return "Only round objectives keep this symmetry, and all are least at that point."
        return (
            "The circle and the two outlines are level sets of objectives with the group’s "
            "symmetry. Minimised separately, all three land there."
        )
    if apart >= SAME_POINT:
        return f"The skewed objective’s minimiser has walked {number(apart, 2)} away."
    if at_a_corner(scene.feasible, scene.nearest):
        return "The skewed objective’s minimiser stays only because a corner holds it."
    return "At this skew, the skewed objective happens to be least there too."


def formula(plane: Plane) -> str:
    terms = [_term(vector, index) for index, vector in enumerate(plane.vectors, 1)]
    prices = " + ".join(price for price, _ in terms if price).replace("+ {support:−", "− {support:")
    limits = ", ".join(limit for _, limit in terms if limit)
    return f"penalty(θ) = {prices or 0}" + f"  where {limits}" * bool(limits)


def _term(vector: Vector, index: int) -> tuple[str, str]:
    """What one vector charges, and what it forbids."""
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


def facts(plane: Plane, scene: Scene, contestants: list[Contestant]) -> dict[str, float | str]:
    name, mirrors = heading(scene.group)
    return {
        "group": name,
        "mirrors": mirrors,
        "chambers": scene.group.order,
        "steps": len(scene.path.weights),
        "stopped": int(scene.path.stopped_short.sum()),
        "averaged": int(np.sum((scene.path.weights > 0) & ~scene.path.stopped_short)),
        "vectors": len(plane.vectors),
        "rays": sum(math.isinf(end) for vector in plane.vectors for end in vector[1:]),
        "journey": journey(scene.path, plane.order == "picked"),
        "contest": _contest(plane, scene, contestants) if contestants else "",
        "x": point(plane.x),
        "fit": point(scene.nearest),
    }
