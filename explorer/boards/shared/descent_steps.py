"""The descent path, and each step of it as Lemma 5.2 tells it."""

from collections.abc import Iterator

import numpy as np

import solver as sv
from explorer.boards.shared.mirrors import lines
from explorer.drawing import HIDDEN, Array, Axes, Box, Canvas, Timeline
from explorer.words import number, subscript

# The moments within a step.
CHOSEN, REFLECTED, JOINED, ARRIVED, OVER = 0.15, 0.42, 0.6, 0.9, 0.999


def draw_path(canvas: Canvas, axes: Axes, path: sv.Descent, timeline: Timeline) -> None:
    pixels = axes.pixels(path.points)
    style, growth = canvas.style("path", 3 if timeline.steps < 30 else 1.8), ""
    if timeline.animated:
        canvas.line(pixels, canvas.style("path", 1.2, opacity=0.3))
        walked = np.r_[0, np.hypot(*np.diff(pixels, axis=0).T).cumsum()]
        whole = walked[-1] + 20
        left = whole - np.column_stack([walked[:-1], walked[:-1], walked[1:], walked[1:]])
        style += f' stroke-dasharray="{whole:.1f}"'
        growth = timeline.phases("stroke-dashoffset", (0, JOINED, ARRIVED, 1), left)
    canvas.line(pixels, style, growth)


def draw_last_chord(canvas: Canvas, axes: Axes, path: sv.Descent, timeline: Timeline) -> None:
    """Leave the latest step on show: its mirror image, its chord and the average on it."""
    before, image, after = axes.pixels(
        np.array([path.points[-2], path.reflections[-1], path.points[-1]])
    ).tolist()
    with canvas.group("", timeline.hidden_before(timeline.steps)):
        canvas.line([before, image], canvas.style("path", 2, dash=5))
        canvas.circle(image, 7 * canvas.weight, canvas.style("path", 2.5, fill="paper"))
        canvas.dot(after, "path", 8)


def animate(canvas: Canvas, axes: Axes, path: sv.Descent, base: Array, timeline: Timeline) -> None:
    pixels, image = axes.pixels(path.points), axes.pixels(path.reflections)
    before, after = pixels[:-1], pixels[1:]
    mirror = lines(axes, base[path.indices] + np.pi / 2)
    tip = axes.pixels(np.column_stack([np.cos(base), np.sin(base)])[path.indices])
    origin = np.broadcast_to(axes.at((0, 0)), tip.shape)

    def held(names: tuple[str, str], points: Array) -> str:
        return timeline.moves(names, (0, OVER, 1), points, points, points)

    def line(style: str, start: Array, end: str) -> None:
        canvas.add(f"<line {style}>{held(('x1', 'y1'), start)}{end}</line>")

    def flight(names: tuple[str, str], leaves: float, lands: float, goal: Array) -> str:
        return timeline.moves(names, (0, leaves, lands, 1), before, before, goal, goal)

    with canvas.group(HIDDEN, timeline.shown_during(0, timeline.steps)):
        glow = canvas.style("base", 12, opacity=0.3, round_ends=True)
        line(glow, origin, held(("x2", "y2"), tip))
        line(canvas.style("base", 3), mirror[::2], held(("x2", "y2"), mirror[1::2]))
        line(
            canvas.style("path", 2, dash=5), before, flight(("x2", "y2"), REFLECTED, JOINED, image)
        )
        ghost = canvas.style("path", 2.5, fill="paper")
        canvas.circle(
            (0, 0), 7 * canvas.weight, ghost, flight(("cx", "cy"), CHOSEN, REFLECTED, image)
        )
        canvas.dot((0, 0), "path", 8, flight(("cx", "cy"), JOINED, ARRIVED, after))


def narration_box(canvas: Canvas) -> Box:
    """At the foot: one line for each step's sentence on a wide picture, and otherwise two."""
    box, em = canvas.box, canvas.em
    return box.inset(0.6 * em, box.height - (1.6 if box.width > 45 * em else 3) * em, 0.4 * em)


def sentences(path: sv.Descent) -> Iterator[str]:
    steps = zip(path.indices.tolist(), path.weights.tolist(), path.stopped_short, strict=True)
    for step, (index, weight, short) in enumerate(steps, 1):
        name = f"r{subscript(index + 1)}"
        ending = "then slide to the average."
        if short:
            ending = f"but its interval stops it at weight {number(weight, 2)}."
        elif weight == 0:
            ending = "but this vector allows no move."
        yield f"Step {step}: reflect across the mirror of {name}, {ending}"
