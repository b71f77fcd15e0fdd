"""What a picture says of its group and its descent."""

import textwrap
from collections.abc import Iterable

import solver as sv
from explorer.boards.core.board import Facts
from explorer.drawing import Box, Canvas
from explorer.drawing.layers import remembered
from explorer.words import count, group_name, point

LINE_CHARACTERS = 30


def heading(group: sv.ReflectionGroup) -> tuple[str, str]:
    """The group's name and order, and what its mirrors do."""
    if not group.finite:
        return f"Group {group_name(group.name)}", group.description
    name = f"Group {group_name(group.name)}, order {group.order}"
    if group.order == 1:
        return "Trivial group, order 1", "no mirrors"
    return name, f"{count(int(group.mirror_count), 'mirror')}, {group.order} chambers"


def descent_facts(group: sv.ReflectionGroup, x: Iterable[float], path: sv.Descent) -> Facts:
    name, mirrors = heading(group)
    counts = {"chambers": group.order, "steps": len(path.weights)}
    return {"group": name, "mirrors": mirrors, **counts, "x": point(x), "fit": point(path.target)}


@remembered
def write_corner(canvas: Canvas, *lines: str, titled: bool) -> None:
    """Lines at the top left, on a plate that hides the mirrors which pass behind them."""
    em, rows = canvas.em, [row for line in lines for row in textwrap.wrap(line, LINE_CHARACTERS)]
    if not rows:
        return
    sizes = [1.2 if titled else 1, *[1] * (len(rows) - 1)]
    width = 0.85 * max(map(canvas.text_width, rows, sizes)) + 0.8 * em
    plate = Box(0.2 * em, 0.3 * em, width, (1.35 * len(rows) + 0.2) * em)
    canvas.rectangle(plate, canvas.style(fill="paper", tint=0.85), 6)
    canvas.taken.append(plate)
    for row, (words, size) in enumerate(zip(rows, sizes, strict=True)):
        at, colour = (0.6 * em, (1.1 + 1.35 * row) * em), "ink" if size > 1 else "muted"
        canvas.text(at, words, colour, size=size, bold=size > 1, halo=True)
