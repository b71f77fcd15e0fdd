"""A table as coloured cells, with its first row at the bottom."""

import math

import numpy as np

from explorer.boards.table.cells import Cells
from explorer.boards.table.fitted import Region
from explorer.drawing import Array, Axes, Box, Canvas, Point
from explorer.drawing.raster import EMPTY, raster, shades, write_on
from explorer.words import number

LABEL_SIZE = 0.85
# Smaller text than this, in ems, is left out.
LEGIBLE = 0.62


def draw_frame(canvas: Canvas, box: Box, cells: Cells, title: str, colour: str) -> Axes:
    """A title and the names of rows and columns. In the axes, each cell is a unit square."""
    em, (height, width) = canvas.em, cells.values.shape
    rows = [canvas.shortened(name, 4.2 * em, LABEL_SIZE) for name in cells.rows]
    margin = max(canvas.text_width(name, LABEL_SIZE) for name in rows) + 0.7 * em
    axes = Axes(box.inset(margin, 1.6 * em, 0.5 * em, 1.4 * em), (0, width), (0, height))
    area = axes.box
    words = canvas.shortened(title, area.width)
    canvas.text((area.left, area.top - 0.8 * em), words, colour, bold=True)
    for row in range(0, height, math.ceil(em / axes.y_scale)):
        at = area.left - 0.4 * em, axes.y(row + 0.5)
        canvas.text(at, rows[row], "muted", "end", size=LABEL_SIZE)
    widest = min(max(canvas.text_width(name, LABEL_SIZE) for name in cells.columns), 4 * em)
    stride = math.ceil((widest + 0.2 * em) / axes.x_scale)
    for column in range(0, width, stride):
        name = canvas.shortened(cells.columns[column], stride * axes.x_scale, LABEL_SIZE)
        at = axes.x(column + 0.5), area.bottom + 0.8 * em
        canvas.text(at, name, "muted", "middle", size=LABEL_SIZE)
    return axes


def draw_cells(
    canvas: Canvas, axes: Axes, values: Array, span: Point, weights: Array | None = None
) -> None:
    levels, em = shades(values, span), canvas.em
    canvas.rectangle(axes.box, canvas.style("faint", 1, fill="shade"))
    raster(canvas, axes.box, levels[::-1])
    if axes.y_scale < em or axes.x_scale < 1.5 * em:
        return
    digits = 2 if max(map(abs, span)) <= 1 else 3
    texts = {
        cell: number(value, digits)
        for cell, value in np.ndenumerate(values)
        if levels[cell] != EMPTY
    }
    size = min(1, 0.86 * axes.x_scale / max(map(canvas.text_width, texts.values())))
    if size < LEGIBLE:
        return
    for cell, words in texts.items():
        (x, y), shade = axes.at((cell[1] + 0.5, cell[0] + 0.5)), levels.item(cell)
        if weights is not None and axes.y_scale > 2.4 * em:
            below = f"w {number(weights.item(cell))}"
            fitting = min(0.72, 0.9 * axes.x_scale / canvas.text_width(below))
            write_on(canvas, (x, y + 0.55 * em), below, shade, fitting)
            y -= 0.4 * em
        write_on(canvas, (x, y), words, shade, size)


def outline(canvas: Canvas, axes: Axes, regions: dict[str, Region]) -> None:
    """Borders on a casing that parts them from any shade. A second one is dashed."""
    borders = [axes.pixels(_border(region)) for region in regions.values()]
    width = min(4, min(axes.x_scale, axes.y_scale) / 4)
    canvas.segments(np.vstack(borders), canvas.style("paper", 2 * width, round_ends=True))
    for order, (name, border) in enumerate(zip(regions, borders, strict=True)):
        colour = "path" if name == "min-max" else "fit"
        canvas.segments(border, canvas.style(colour, width, dash=6 * order, round_ends=not order))


def _border(region: Region) -> Array:
    """The ends of each side that has the region on just one hand."""
    padded, sides = np.pad(region, 1), []
    for axis, along in ((0, (1, 0)), (1, (0, 1))):
        starts = np.argwhere(np.diff(padded, axis=axis))[:, ::-1] - along
        sides.append(np.stack([starts, starts + along], axis=1).reshape(-1, 2))
    return np.vstack(sides, dtype=float)


def mark(canvas: Canvas, axes: Axes, cell: tuple[int, int]) -> None:
    """A thin frame just inside the chosen cell."""
    gap = min(6 * canvas.weight, axes.x_scale / 8, axes.y_scale / 8)
    box = Box(axes.x(cell[1]), axes.y(cell[0] + 1), axes.x_scale, axes.y_scale).inset(*[gap] * 4)
    canvas.rectangle(box, canvas.style("paper", 3.5), 4)
    canvas.rectangle(box, canvas.style("ink", 1.5), 4)


def mark_edits(canvas: Canvas, axes: Axes, cells: list[tuple[int, int]]) -> None:
    """A folded corner on each cell that the user has changed."""
    size = min(0.8 * canvas.em, axes.x_scale / 2, axes.y_scale / 2)
    for row, column in cells:
        x, y = axes.at((column, row + 1))
        canvas.polygon([(x, y), (x + size, y), (x, y + size)], canvas.style("paper", 1, fill="fit"))
