"""Plots of a signal: frames with ticks, and series thinned to the pixels that they cover."""

from datetime import datetime, timedelta

import numpy as np

from explorer.arrays import Array
from explorer.drawing.axes import Axes, Box, ticks
from explorer.drawing.canvas import Canvas, path_data
from explorer.drawing.layers import remembered
from explorer.words import number

TICK_SIZE = 0.85
EPOCH = datetime(1970, 1, 1)


def plot_area(canvas: Canvas, box: Box, x_labels: bool = True) -> Box:
    """What is left of a panel after its title and tick labels."""
    em = canvas.em
    return box.inset(3.3 * em, 1.7 * em, 0.9 * em, (1.6 if x_labels else 0.3) * em)


def title(canvas: Canvas, axes: Axes, *parts: tuple[str, str]) -> None:
    """Words and their colours above a plot, as its title and its key at once."""
    (heading, ink), *key = parts
    room = axes.box.width + 3.3 * canvas.em
    # The title gives way to the key, down to a few letters.
    wanted = sum(canvas.text_width(words, 0.93) + canvas.em for words, _ in key)
    spans = []
    for words, colour in [
        (canvas.shortened(heading, max(room - wanted, 9 * canvas.em), 0.93), ink),
        *key,
    ]:
        if room > 3 * canvas.em:
            spans.append((canvas.shortened(words, room, 0.93), colour))
            room -= canvas.text_width(words, 0.93) + canvas.em
    canvas.spans((axes.box.left - 2.5 * canvas.em, axes.box.top - canvas.em), spans)


@remembered
def frame(
    canvas: Canvas,
    axes: Axes,
    *,
    x_labels: bool = True,
    dates: bool = False,
    floor: float | None = None,
) -> None:
    """Grid lines and ticks. The x axis lies at the pixel `floor` if that is given."""
    box, em = axes.box, canvas.em
    floor = floor or box.bottom
    # One level would give no scale, so a low plot packs them closer.
    for spacing in (2.4, 1.6, 1.0):
        if len(levels := ticks(*axes.ys, box.height / (spacing * em))) > 1:
            break
    ends = [(x, axes.y(level)) for level in levels for x in (box.left, box.right)]
    canvas.segments(ends, canvas.style("faint", 0.7))
    canvas.line([(box.left, floor), (box.right, floor)], canvas.style("muted", 1))
    for level, words in zip(levels, _tick_labels(levels), strict=True):
        size = min(TICK_SIZE, 2.9 * em / canvas.text_width(words))
        canvas.text((box.left - 0.35 * em, axes.y(level)), words, "muted", "end", size=size)
    if x_labels:
        for place, words in _date_ticks(canvas, axes) if dates else _number_ticks(canvas, axes):
            x, half = axes.x(place), canvas.text_width(words, TICK_SIZE) / 2
            canvas.line([(x, floor), (x, floor + 4)], canvas.style("muted", 1))
            if x + half <= box.right + em:
                canvas.text((x, floor + 0.95 * em), words, "muted", "middle", size=TICK_SIZE)


def moment(days: float) -> str:
    """A position in days since 1970 as a date, with its time if it has one."""
    when = EPOCH + timedelta(seconds=round(min(max(days, -719_000), 2_932_000) * 86_400))
    return when.isoformat(" ").removesuffix(":00").removesuffix(" 00:00")


def _tick_labels(places: list[float]) -> list[str]:
    for digits in range(3, 16):
        labels = [number(place, digits) for place in places]
        if len(set(labels)) == len(labels):
            break
    return labels


def _number_ticks(canvas: Canvas, axes: Axes) -> list[tuple[float, str]]:
    places = ticks(*axes.xs, axes.box.width / (4 * canvas.em))
    widest = max(map(canvas.text_width, _tick_labels(places)), default=0)
    places = ticks(*axes.xs, axes.box.width / max(4 * canvas.em, 1.1 * widest))
    return list(zip(places, _tick_labels(places), strict=True))


def _date_ticks(canvas: Canvas, axes: Axes) -> list[tuple[float, str]]:
    low, high = (np.datetime64(moment(end), "s") for end in axes.xs)
    for unit, label_ems in (("Y", 3.5), ("M", 5), ("D", 6.5), ("h", 9), ("m", 9), ("s", 11)):
        first, last = (end.astype(f"M8[{unit}]").astype(float) for end in (low, high))
        if last - first >= 3 or unit == "s":
            most = min(axes.box.width / (label_ems * canvas.em), last - first)
            marks = np.array(ticks(first + 0.5, last + 1, most)).astype(int).astype(f"M8[{unit}]")
            marks = np.unique(marks[(marks >= low) & (marks <= high)])
            break
    days = marks.astype("M8[s]").astype(float) / 86_400
    return [(d, str(m) if unit in "YMD" else moment(d)) for d, m in zip(days, marks, strict=True)]


def visible(axes: Axes, positions: Array) -> slice:
    """The points in view, and one more on each side."""
    first, last = np.searchsorted(positions, axes.xs).tolist()
    return slice(max(first - 1, 0), last + 1)


def thinned(axes: Axes, positions: Array, values: Array) -> Array:
    """Pixels for a line through sorted points: past two a column, each column's extremes."""
    shown = visible(axes, positions)
    positions, values = positions[shown], values[shown]
    columns = int(axes.box.width)
    if positions.size > 2 * columns:
        starts = np.unique(np.searchsorted(positions, np.linspace(*axes.xs, columns + 1)[:-1]))
        starts = np.union1d(starts[starts < positions.size], [0, positions.size - 1])
        extremes = np.column_stack([f.reduceat(values, starts) for f in (np.fmin, np.fmax)])
        falling = values[starts] > values[np.r_[starts[1:] - 1, -1]]
        extremes[falling] = extremes[falling, ::-1]
        positions, values = positions[starts].repeat(2), extremes.ravel()
    return axes.pixels(np.column_stack([positions, values])[~np.isnan(values)])


def series(
    canvas: Canvas, axes: Axes, positions: Array, values: Array, colour: str, largest: float = 5
) -> None:
    """Dots while they can be told apart, and then the band that they fill."""
    pixels = thinned(axes, positions, values)
    crowding = positions[visible(axes, positions)].size / axes.box.width
    if crowding <= 2:
        radius = min(max(0.5 / (crowding or 1) ** 0.9 / canvas.weight, 2), largest)
        canvas.dots(pixels, colour, radius, 0.85)
    else:
        x, (top, bottom) = pixels[::2, 0], np.sort(pixels[:, 1].reshape(-1, 2)).T
        outline = np.column_stack([np.r_[x, x[::-1]], np.r_[top, bottom[::-1]]])
        canvas.polygon(outline, canvas.style(colour, 0.9, fill=colour, tint=0.6, opacity=0.6))


def curve_data(axes: Axes, positions: Array, values: Array, steps: bool) -> str:
    """A path through a fit. As steps, each point holds its level halfway to its neighbours."""
    pixels = thinned(axes, positions, values).clip(-1e4, 1e4)
    if len(pixels) == 0:
        return ""
    if not steps:
        return path_data(pixels)
    x, y = pixels.T
    changes = np.flatnonzero(y[1:] != y[:-1])
    corners = np.column_stack([(x[changes] + x[changes + 1]) / 2, y[changes + 1]])
    turns = "H%.1fV%.1f" * len(corners) % tuple(corners.ravel().tolist())
    overhang = max((x[-1] - x[0]) / (2 * x.size), 4)
    return f"M{x[0] - overhang:.1f} {y[0]:.1f}{turns}H{x[-1] + overhang:.1f}"
