"""The parts of a picture that take input. The front end knows them by their data attributes."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from explorer.arrays import Point
from explorer.drawing.axes import Axes, Box
from explorer.drawing.canvas import Canvas
from explorer.drawing.markup import escape
from explorer.words import number

HIT_RADIUS = 16
INVISIBLE = 'fill="none" pointer-events="all"'


class Controls:
    """Draws handles, surfaces and buttons on a canvas, or nothing when a picture is exported."""

    def __init__(self, canvas: Canvas, shown: bool) -> None:
        self.canvas, self.shown = canvas, shown

    def handle(
        self,
        name: str,
        axes: Axes,
        at: Point,
        colour: str,
        description: str,
        *,
        step: Point = (0.1, 0.1),
        pixel: Point | None = None,
        radius: float = 12,
    ) -> None:
        """A point to drag. An arrow key moves it by `step`; it is drawn at `pixel` if given."""
        canvas, centre = self.canvas, pixel or axes.at(at)
        canvas.reserve(centre, 0.75 * radius * canvas.weight)
        if not self.shown:
            return
        attributes = (
            f'data-handle="{name}" {axes.attribute} data-at="{at[0]:.15g} {at[1]:.15g}" '
            f'data-step="{step[0]:.6g} {step[1]:.6g}" tabindex="0" role="button" '
            f'aria-roledescription="handle" aria-label="{escape(description)}"'
        )
        with canvas.group(attributes):
            canvas.circle(centre, max(HIT_RADIUS, radius * canvas.weight), INVISIBLE)
            halo = f'class="halo" {canvas.style(fill=colour, tint=0.2)}'
            canvas.circle(centre, radius * canvas.weight, halo)

    def surface(
        self,
        name: str,
        axes: Axes,
        *,
        drag: bool = True,
        hover: bool = False,
        touch: Literal["tap", "sideways", "any"] = "sideways",
    ) -> None:
        """An area that reports whole strokes, or where the pointer rests, or both.

        `touch` says which of a finger's strokes it takes. The others scroll the page.
        """
        if self.shown:
            roles = f' data-surface="{name}"' if drag else ""
            roles += f' data-hover="{name}"' if hover else ""
            roles += f' data-touch="{touch}"'
            self.canvas.rectangle(axes.box, f"{INVISIBLE} {axes.attribute}{roles}")

    @contextmanager
    def button(
        self,
        name: str,
        box: Box,
        description: str,
        *,
        current: bool = False,
        disabled: bool = False,
    ) -> Iterator[None]:
        """Make what is drawn inside a button. For voice control, `description` has its words."""
        role = f'data-press="{name}" tabindex="0" role="button" aria-label="{escape(description)}"'
        if current:
            role += ' aria-current="true"'
        if disabled:
            role += ' aria-disabled="true"'
        with self.canvas.group(role if self.shown else ""):
            drawn = len(self.canvas.parts)
            yield
            if self.shown:
                # Without a space, a screen reader runs one line of text into the next.
                self.canvas.parts[drawn:] = [" ".join(self.canvas.parts[drawn:])]
                self.canvas.rectangle(box, f'class="halo" {INVISIBLE}', 6)

    def text_button(
        self, name: str, box: Box, words: str, colour: str, description: str = "", **state: bool
    ) -> None:
        with self.button(name, box, description or words, **state):
            self.canvas.rectangle(box, self.canvas.style(colour, 1.2, fill="paper"), 6)
            self.canvas.text(box.centre, words, colour, "middle", bold=True)

    def slider(self, name: str, track: Axes, place: float, colour: str, description: str) -> None:
        """Its drags report a place along the track's x range."""
        if not self.shown:
            return
        canvas, y = self.canvas, track.box.centre[1]
        left, knob = (track.box.left, y), (track.x(place), y)
        canvas.line([left, (track.box.right, y)], canvas.style("faint", 6, round_ends=True))
        canvas.line([left, knob], canvas.style(colour, 6, round_ends=True))
        canvas.dot(knob, colour, 9)
        self.surface(name, track)
        step = ((track.xs[1] - track.xs[0]) / 50, 0)
        self.handle(name, track, (place, 0.5), colour, description, step=step, radius=15)

    def log_slider(self, name: str, box: Box, symbol: str, value: float, span: Point) -> None:
        """A slider that reports log10 of its value; `slid_to` reads it."""
        canvas, y = self.canvas, box.centre[1]
        canvas.text((box.left, y), f"{symbol} = {number(value)}", "support", size=1.1, bold=True)
        low, high = math.log10(span[0]), math.log10(span[1])
        track = Axes(box.inset(left=7.6 * canvas.em, right=canvas.em), (low, high), (0, 1))
        place = min(max(math.log10(value or span[0]), low), high)
        self.slider(name, track, place, "support", f"{symbol} = {value:g}")


def slid_to(position: float) -> float:
    """The value at a slider's position, to three digits."""
    return float(f"{10 ** min(max(position, -100), 100):.3g}")
