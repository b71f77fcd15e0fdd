"""The plane's layers, from back to front."""

import math

import numpy as np

from explorer.boards.core.board import Picture, Viewport
from explorer.boards.plane import captions, handles
from explorer.boards.plane.contest import Contestant, hold_contest
from explorer.boards.plane.corners import draw_corners
from explorer.boards.plane.geometry import PlaneGeometry, geometry_of
from explorer.boards.plane.state import Plane
from explorer.boards.plane.update import XS, YS
from explorer.boards.shared import descent_steps
from explorer.boards.shared.mirrors import draw_mirrors, name_chamber
from explorer.boards.shared.orbitopes import draw_orbitopes
from explorer.drawing import Axes, Box, Canvas, Controls, Point, Timeline

CONTOUR_LEVELS = (1, 2, 3, 4, 6, 8)


def draw(plane: Plane, viewport: Viewport, before: Plane) -> Picture:
    canvas, controls = viewport.canvas()
    axes, geometry = _axes(canvas.box, before.x), geometry_of(plane)
    group, path = geometry.group, geometry.path
    # Reaching past the edge keeps an unbounded set from being drawn with a border there.
    window = [(1.5 * x, 1.5 * y) for x, y in axes.corners]
    base = np.radians([vector.angle for vector in plane.vectors])
    walking = plane.descent and plane.feasible
    timeline = Timeline(len(path.weights) if walking else 0, viewport.plays)
    contestants = hold_contest(group, geometry.feasible, plane.skew) if plane.contest else []

    if plane.mirrors:
        draw_mirrors(canvas, axes, group, tuple(base))
    if plane.words:
        controls.surface("chambers", axes, drag=False, hover=True)
    if plane.contours:
        _draw_contours(canvas, axes, geometry, window)
    support = _draw_set(canvas, axes, geometry.support.within(window), "support")
    corners = geometry.feasible.within(window) if plane.feasible else []
    feasible = _draw_set(canvas, axes, corners, "data")
    if plane.orbitopes:
        draw_orbitopes(canvas, axes, group, path, timeline)
    if plane.feasible:
        radius = math.hypot(*geometry.nearest) * axes.x_scale
        canvas.circle(axes.at((0, 0)), radius, canvas.style("fit", 2))
    for contestant, dash in zip(contestants, (0, 6), strict=False):
        canvas.polygon(axes.pixels(contestant.level_set), canvas.style("ink", 2, dash=dash))
    if walking:
        descent_steps.draw_path(canvas, axes, path, timeline)
    if timeline.steps and plane.order == "picked":
        descent_steps.draw_last_chord(canvas, axes, path, timeline)
    if timeline.animated:
        descent_steps.animate(canvas, axes, path, base, timeline)
    draw_corners(controls, plane, geometry)
    handles.draw_vectors(canvas, axes, plane.vectors, controls.shown)
    if plane.feasible:
        _draw_points(controls, axes, plane, geometry, contestants)
    handles.label_vectors(controls, axes, plane)
    _name_set(canvas, support, "Z", "support", (-1, 1))
    _name_set(canvas, feasible, "x − Z", "data", (1, -1))
    if plane.words and viewport.hover:
        name_chamber(canvas, axes, group, viewport.hover[1:])
    foot = descent_steps.narration_box(canvas)
    timeline.narrate(canvas, foot, descent_steps.sentences(path), "path")

    caption = captions.caption(plane, geometry, contestants)
    facts = captions.facts(plane, geometry, contestants)
    return Picture(canvas.svg(caption), caption, captions.formula(plane), timeline.steps, facts)


def _axes(box: Box, x: Point) -> Axes:
    """The standard window, widened only for a link whose x lies outside it."""
    axes = Axes.equal(box, XS, YS)
    spans = zip(x, (axes.xs, axes.ys), strict=True)
    excess = max(value / span[value > 0] for value, span in spans)
    if excess <= 1.01:
        return axes
    xs, ys = ((1.1 * excess * low, 1.1 * excess * high) for low, high in (axes.xs, axes.ys))
    return Axes(box, xs, ys)


def _draw_set(canvas: Canvas, axes: Axes, corners: list[Point], colour: str) -> list[Point]:
    pixels = [axes.at(corner) for corner in corners]
    canvas.polygon(pixels, canvas.style(colour, 2, fill=colour, tint=0.13, round_ends=True))
    return pixels


def _name_set(canvas: Canvas, pixels: list[Point], name: str, colour: str, side: Point) -> None:
    """Label a set at its visible corner furthest to one side, from the inside if it has one."""
    if not pixels:
        return
    x, y = max(pixels, key=lambda pixel: side[0] * pixel[0] + 0.3 * side[1] * pixel[1])
    middle_x, middle_y = (sum(values) / len(pixels) for values in zip(*pixels, strict=True))
    room = canvas.box.inset(*[2.5 * canvas.em, 1.2 * canvas.em] * 2)
    for share in (0.72, 0.5, 0.3, 0.1, 0.0):
        at = middle_x + share * (x - middle_x), middle_y + share * (y - middle_y)
        if room.overlaps(Box(*at, 0, 0)):
            break
    at = min(max(at[0], room.left), room.right), min(max(at[1], room.top), room.bottom)
    canvas.label(at, name, colour, math.degrees(math.atan2(side[1], -side[0])), size=1.25)


def _draw_contours(
    canvas: Canvas, axes: Axes, geometry: PlaneGeometry, window: list[Point]
) -> None:
    if any(math.isinf(end) for segment in geometry.support.segments for end in segment[2:]):
        allowed = [axes.at(corner) for corner in geometry.support.level_set(math.inf, window)]
        outline = [axes.at(corner) for corner in window]
        ring = [*outline, outline[0], *allowed, *allowed[:1]]
        canvas.polygon(ring, canvas.style(fill="muted", tint=0.28) + ' fill-rule="evenodd"')
        canvas.polygon(allowed, canvas.style("muted", 2))
    for level in CONTOUR_LEVELS:
        contour = [axes.at(corner) for corner in geometry.support.level_set(level, window)]
        canvas.polygon(contour, canvas.style("muted", 1.3, dash=3))


def _draw_points(
    controls: Controls,
    axes: Axes,
    plane: Plane,
    geometry: PlaneGeometry,
    contestants: list[Contestant],
) -> None:
    canvas, nearest = controls.canvas, axes.at(geometry.nearest)
    start_x, start_y = geometry.path.points[0].tolist()
    start = start_x, start_y
    for contestant, radius, dash in zip(contestants, (10, 14), (0, 3), strict=False):
        style = canvas.style("ink", 2, dash=dash)
        canvas.circle(axes.at(contestant.minimiser), radius * canvas.weight, style)
    canvas.dot(nearest, "fit", 7)
    canvas.reserve(nearest, 8 * canvas.weight)
    canvas.dot(axes.at(plane.x), "data", 7)
    controls.handle("x", axes, plane.x, "data", f"Data point x, at {plane.x}", radius=15)

    names = [(nearest, "U(x)", "fit", 15.0), (axes.at(plane.x), "x", "data", 90.0)]
    movable = plane.orbitopes or (plane.start and plane.descent)
    if movable and (controls.shown or start != plane.x):
        pixel = on_path = axes.at(start)
        if controls.shown and math.dist(pixel, axes.at(plane.x)) < 26 * canvas.weight:
            # Beside x rather than under it, so that both can be taken.
            pixel = pixel[0] - 36 * canvas.weight, pixel[1] + 16 * canvas.weight
            canvas.line([on_path, pixel], canvas.style("path", 1.2))
        canvas.dot(pixel, "path", 6)
        controls.handle("start", axes, start, "path", "Start of the descent", pixel=pixel)
        names.append((pixel, "start", "path", 180.0))
    for name in names:
        canvas.label(*name)
