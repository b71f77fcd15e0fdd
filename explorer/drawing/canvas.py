"""SVG built from strings, in pixels. Widths and radii grow with the text, for a projector."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

import numpy as np

from explorer.arrays import Array, Point
from explorer.drawing.axes import Box
from explorer.drawing.markup import escape

Points = Sequence[Point] | Array
Anchor = Literal["start", "middle", "end"]

BASE_TEXT = 16
PROJECTOR_TEXT = 24
# The average advance of a character, in ems, erring wide.
CHARACTER_WIDTH = 0.52
FONTS = "'Source Sans', 'Source Sans 3', Calibri, Carlito, 'Helvetica Neue', Arial, sans-serif"
# Browsers drop shapes with enormous coordinates.
FAR = 1e5
HALO = 'stroke="var(--paper)" stroke-width="4" paint-order="stroke"'


def path_data(points: Points, repeat: str = "L%.1f %.1f") -> str:
    """Fill a pattern with coordinates, as often as they last; a path starts with a move."""
    if isinstance(points, np.ndarray):
        flat = points.clip(-FAR, FAR).ravel().tolist()
    else:
        flat = [value for point in points for value in point]
    data = repeat * (len(flat) // repeat.count("%")) % tuple(flat)
    return "M" + data[1:] if data else ""


class Canvas:
    def __init__(self, width: float, height: float, text: float = BASE_TEXT) -> None:
        self.box = Box(0, 0, width, height)
        self.em, self.weight = text, text / BASE_TEXT
        self.parts: list[str] = []
        self.taken: list[Box] = []
        """What `label` must keep clear of."""

    def add(self, markup: str) -> None:
        self.parts.append(markup)

    def svg(self, description: str, attributes: str = "") -> str:
        width, height = f"{self.box.width:.0f}", f"{self.box.height:.0f}"
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'width="{width}" height="{height}" font-family="{FONTS}" font-size="{self.em:g}" '
            f'fill="none" stroke-linejoin="round" role="group" aria-label="{escape(description)}" '
            f"{attributes}>{''.join(self.parts)}</svg>"
        )

    @contextmanager
    def group(self, attributes: str, inner: str = "") -> Iterator[None]:
        self.add(f"<g {attributes}>{inner}")
        yield
        self.add("</g>")

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        # An inner viewport clips with no id, so pictures can share a page.
        left, top, width, height = (f"{value:.1f}" for value in box)
        self.add(
            f'<svg x="{left}" y="{top}" width="{width}" height="{height}" '
            f'viewBox="{left} {top} {width} {height}">'
        )
        yield
        self.add("</svg>")

    def style(
        self,
        stroke: str | None = None,
        width: float = 1.5,
        *,
        fill: str | None = None,
        tint: float = 1.0,
        dash: float = 0,
        opacity: float = 1.0,
        round_ends: bool = False,
    ) -> str:
        """Attributes for a shape, with colours by their palette names."""
        style = ""
        if stroke:
            style = f'stroke="var(--{stroke})" stroke-width="{width * self.weight:.3g}"'
        if dash:
            style += f' stroke-dasharray="{dash * self.weight:.3g}"'
        if round_ends:
            style += ' stroke-linecap="round"'
        if fill:
            style += f' fill="var(--{fill})"'
        # The attribute `opacity` would make the browser paint the shape on a layer of its own.
        if fill and tint * opacity < 1:
            style += f' fill-opacity="{tint * opacity:.2g}"'
        if stroke and opacity < 1:
            style += f' stroke-opacity="{opacity:.2g}"'
        return style

    def path(self, data: str, style: str, inner: str = "") -> None:
        self.add(f'<path d="{data}" {style}>{inner}</path>')

    def line(self, points: Points, style: str, inner: str = "") -> None:
        self.path(path_data(points), style, inner)

    def segments(self, ends: Points, style: str) -> None:
        """A line between each pair of points."""
        self.path(path_data(ends, "M%.1f %.1fL%.1f %.1f"), style)

    def polygon(self, points: Points, style: str, inner: str = "") -> None:
        if len(points):
            self.path(path_data(points) + "Z", style, inner)

    def rectangle(self, box: Box, style: str, corner: float = 0) -> None:
        place = 'x="%.1f" y="%.1f" width="%.1f" height="%.1f"' % box  # noqa: UP031
        self.add(f'<rect {place} rx="{corner:g}" {style}/>')

    def circle(self, centre: Point, radius: float, style: str, inner: str = "") -> None:
        place = f'cx="{centre[0]:.1f}" cy="{centre[1]:.1f}" r="{radius:.1f}"'
        self.add(f"<circle {place} {style}>{inner}</circle>")

    def dot(self, centre: Point, colour: str, radius: float = 5, inner: str = "") -> None:
        self.circle(centre, radius * self.weight, self.style("paper", fill=colour), inner)

    def dots(self, centres: Points, colour: str, radius: float, opacity: float = 1.0) -> None:
        style = self.style(colour, 2 * radius, round_ends=True, opacity=opacity)
        self.path(path_data(centres, "M%.1f %.1fh.01"), style)

    def arrow(self, tail: Point, tip: Point, colour: str, width: float = 3) -> None:
        length = math.dist(tail, tip) or 1.0
        size = (5 + 2.6 * width) * self.weight
        dx, dy = (tip[0] - tail[0]) / length * size, (tip[1] - tail[1]) / length * size
        neck = x, y = tip[0] - dx, tip[1] - dy
        self.line([tail, neck], self.style(colour, width))
        barbs = [(x - 0.45 * dy, y + 0.45 * dx), (x + 0.45 * dy, y - 0.45 * dx)]
        self.polygon([tip, *barbs], self.style(fill=colour))

    def text_width(self, words: str, size: float = 1.0) -> float:
        return len(words) * CHARACTER_WIDTH * self._font_size(size)

    def _font_size(self, size: float) -> float:
        """On a projector there is no small print."""
        return max(self.em * size, PROJECTOR_TEXT) if self.em >= PROJECTOR_TEXT else self.em * size

    def shortened(self, words: str, width: float, size: float = 1.0) -> str:
        most = max(int(width / self.text_width("n", size)), 2)
        return words if len(words) <= most else words[: most - 1] + "…"

    def text(
        self,
        at: Point,
        words: str,
        colour: str = "ink",
        anchor: Anchor = "start",
        *,
        size: float = 1.0,
        bold: bool = False,
        halo: bool = False,
    ) -> None:
        """Text whose vertical middle is at the point."""
        em = self._font_size(size)
        style = f'fill="var(--{colour})" text-anchor="{anchor}" font-size="{em:.3g}"'
        if bold:
            style += ' font-weight="600"'
        if halo:
            style += f" {HALO}"
        self.add(
            f'<text x="{at[0]:.1f}" y="{at[1] + 0.33 * em:.1f}" {style}>{escape(words)}</text>'
        )

    def spans(self, at: Point, parts: Sequence[tuple[str, str]]) -> None:
        """Phrases in their own colours on one line, the first in bold."""
        markup = "".join(
            f'<tspan fill="var(--{colour})" '
            + (f'dx="{self.em:g}"' if index else 'font-weight="600"')
            + f">{escape(words)}</tspan>"
            for index, (words, colour) in enumerate(parts)
        )
        self.add(f'<text x="{at[0]:.1f}" y="{at[1] + 0.33 * self.em:.1f}" {HALO}>{markup}</text>')

    def paragraph(
        self, box: Box, words: str, colour: str = "ink", anchor: Anchor = "start"
    ) -> float:
        """Wrap text to a box's width from its top, and return where it ends."""
        x = {"start": box.left, "middle": box.centre[0], "end": box.right}[anchor]
        lines = textwrap.wrap(words, max(int(box.width / self.text_width("n", 0.92)), 8))
        for row, line in enumerate(lines):
            self.text((x, box.top + (1.3 * row + 0.65) * self.em), line, colour, anchor, halo=True)
        return box.top + 1.3 * self.em * len(lines)

    def reserve(self, centre: Point, radius: float) -> None:
        self.taken.append(Box(centre[0] - radius, centre[1] - radius, 2 * radius, 2 * radius))

    def label(
        self, at: Point, words: str, colour: str, angle: float = 45, size: float = 1.1
    ) -> None:
        """Name a point, as near the direction `angle` as is free of other labels and marks."""
        width, height = self.text_width(words, size), self.em * size
        for distance in (13, 30, 52):
            for turn in (0, 45, -45, 90, -90, 135, -135, 180):
                dx, dy = math.cos(math.radians(angle + turn)), -math.sin(math.radians(angle + turn))
                reach = distance * self.weight / max(abs(dx), abs(dy)) ** 0.5
                x = at[0] + dx * reach + max(-1, min(1, 1.5 * dx)) * width / 2
                y = at[1] + dy * reach + max(-1, min(1, 1.5 * dy)) * height / 2
                box = Box(x - width / 2, y - height / 2, width, height)
                inside = min(box.left, box.top) >= 0 and box.right <= self.box.width
                if (
                    inside
                    and box.bottom <= self.box.height
                    and not any(map(box.overlaps, self.taken))
                ):
                    self.taken.append(box)
                    self.text((x, y), words, colour, "middle", size=size, bold=True, halo=True)
                    return
