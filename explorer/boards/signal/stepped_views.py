"""Pooling adjacent violators, and the reflect-and-average descent, played on the signal."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

import solver as sv
from explorer import work
from explorer.boards.shared.descent import descend, mapped, outcome
from explorer.boards.signal import captions
from explorer.boards.signal.panels import DrawContext
from explorer.boards.signal.readout import point_at
from explorer.drawing import HIDDEN, Array, Box, Timeline, plot
from explorer.words import count, number

MAX_DESCENT_STEPS = 20_000
DESCENT_SECONDS = 0.3
ARRIVED = 1e-4
# A long descent plays its first steps one by one, and then ever more at a time.
SINGLE_STEPS, FRAMES = 40, 90


class Step(NamedTuple):
    levels: Array
    """After the step."""
    sentence: str
    rows: range | None = None
    """The points that it moves."""
    reflection: tuple[float, ...] = ()
    """Their mirror images."""


def draw_pooling(context: DrawContext, box: Box) -> captions.Summary:
    series, rising = context.series, context.choice.direction > 0
    levels, steps = series.values, []
    pools = sv.pooling_steps(series.values, weights=series.weights, increasing=rising)
    for start, split, stop, mean in pools:
        left, right = number(levels[split - 1]), number(levels[split])
        levels = levels.copy()
        levels[start:stop] = mean
        sentence = f"{left} then {right} is out of order: pool them at {number(mean)}."
        steps.append(Step(levels, sentence, range(start, stop)))
    average = "average" if series.weights is None else "weighted mean"
    caption = (
        f"Neighbouring blocks that are out of order are pooled at their {average}. "
        f"After {count(len(steps), 'pooling')}, none are."
    )
    return _play(context, box, caption, steps, "blocks")


def draw_descent(context: DrawContext, box: Box) -> captions.Summary:
    series = context.series
    if context.viewport.dragging:
        return _play(context, box, "Let go to play the descent to this fit.", [], "descent")
    work.expect("Descending", DESCENT_SECONDS)
    # Scaled by these, weighted least squares is plain least squares.
    scales = np.sqrt(np.ones(series.values.size) if series.weights is None else series.weights)
    vectors, intervals = context.problem.penalty.base(scales.size, positions=series.positions)
    solar = sv.SolarPenalty(vectors / scales, intervals)
    scaled = descend(series.values * scales, solar, ARRIVED, max_steps=MAX_DESCENT_STEPS)
    path = mapped(scaled, lambda points: points / scales)
    total, points = len(path.weights), path.points

    ends = list(range(min(total, FRAMES) + 1))
    if total > FRAMES:
        later = np.geomspace(SINGLE_STEPS, total, FRAMES - SINGLE_STEPS).round().astype(int)
        ends = sorted({*range(SINGLE_STEPS), *later.tolist()})
    steps = []
    for done, end in pairwise(ends):
        if end > done + 1:
            steps.append(Step(points[end], f"Steps {done + 1:,} to {end:,}, all at once."))
            continue
        moved = np.flatnonzero(path.reflections[done] != path.points[done]).tolist() or [0]
        ending = "and λ stops the averaging short" if path.stopped_short[done] else "then average"
        sentence = f"Step {end}: reflect to the rings, {ending}."
        rows = range(moved[0], moved[-1] + 1)
        steps.append(Step(points[end], sentence, rows, tuple(path.reflections[done][rows])))

    return _play(context, box, outcome(path, "the least-squares fit", np.inf), steps, "descent")


def _play(
    context: DrawContext, box: Box, caption: str, steps: list[Step], name: str
) -> captions.Summary:
    canvas, series, fit = context.canvas, context.series, context.problem.solve()
    timeline, foot = Timeline(len(steps), context.viewport.plays), 1.5 * canvas.em
    axes = context.data_panel(box.inset(bottom=foot), context.before.solve().mean)
    context.curve(axes, fit.mean, canvas.style("fit", 6, opacity=0.45 if steps else 1))
    xs, borders = axes.x(series.positions).clip(-1e4, 1e4), axes.x(series.borders).clip(-1e4, 1e4)
    # Every shape has the same commands, so that one can glide into the next.
    pattern = "".join(f"L{x:.1f} %.1f" for x in xs.tolist())
    if context.choice.steps:
        pattern = f"L{borders[0]:.1f} " + "V".join(f"%.1fH{x:.0f}" for x in borders[1:].tolist())
    frames = [series.values, *(step.levels for step in steps)][0 if timeline.animated else -1 :]
    shapes = ["M" + pattern[1:] % tuple(axes.y(levels).tolist()) for levels in frames]

    with canvas.clipped(axes.box):
        for time, (_, _, rows, reflection) in enumerate(steps if timeline.animated else []):
            if rows:
                with canvas.group(HIDDEN, timeline.shown_during(time, time + 1)):
                    left, right = borders[rows.start], borders[rows.stop]
                    band = Box(left, axes.box.top, right - left, axes.box.height)
                    canvas.rectangle(band, canvas.style(fill="path", tint=0.14))
                    for row, value in zip(rows, reflection, strict=False):
                        ring = xs[row], axes.y(value)
                        canvas.circle(ring, 5 * canvas.weight, canvas.style("path", 2))
        if steps:
            canvas.path(shapes[-1], canvas.style("path", 2.2), timeline.morph(shapes))
    plot.title(canvas, axes, (series.title, "data"), (name, "path"), ("exact fit", "fit"))
    strip = Box(axes.box.left, box.bottom - foot, axes.box.width, foot)
    timeline.narrate(canvas, strip, (step.sentence for step in steps), "path")
    point_at(context, axes, fit)
    return captions.Summary(caption, fit, fit.solves, len(steps))
