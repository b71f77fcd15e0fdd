"""Steps as SVG's own animation elements, which the browser plays and scrubs by itself.

A shape's plain attributes are those of the finished picture, so it is right with no animation too.
"""

import re
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element

import numpy as np

from explorer.arrays import Array
from explorer.drawing.axes import Box
from explorer.drawing.canvas import Canvas

STEP_SECONDS = 2
# In seconds. Playback shows a step's boundary as the start of the next step.
PAST_BOUNDARY = 0.0001
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


class Timeline:
    """Times are in steps. A still timeline writes nothing, which keeps a drag light."""

    def __init__(self, steps: int, animated: bool) -> None:
        self.steps, self.animated = steps, animated and steps > 0

    def track(self, attribute: str, times: Sequence[float], values: Iterable[str]) -> str:
        """Move an attribute evenly between values, from time 0 to the end of the last step."""
        key_times = ";".join([f"{time / self.steps:.6f}" for time in times])
        return (
            f'<animate attributeName="{attribute}" dur="{self.steps * STEP_SECONDS}s" '
            f'keyTimes="{key_times}" values="{";".join(values)}" fill="freeze"/>'
        )

    def phases(self, attribute: str, phases: Sequence[float], values: Array) -> str:
        """Give an attribute values[step, k] at phases[k] of each step; phases run from 0 to 1."""
        times = [step + phase for step in range(self.steps) for phase in phases]
        return self.track(attribute, times, map("{:.1f}".format, values.ravel().tolist()))

    def moves(self, names: tuple[str, str], phases: Sequence[float], *points: Array) -> str:
        """Put a point's two attributes at points[k][step] at phases[k] of each step."""
        places = np.stack(points, axis=1)
        return "".join(self.phases(name, phases, places[..., i]) for i, name in enumerate(names))

    def morph(self, shapes: Sequence[str], leaves: float = 0.45, lands: float = 1) -> str:
        """Hold each path, and glide to the next between these phases of the step."""
        if not self.animated:
            return ""
        times = [step + phase for step in range(self.steps) for phase in (leaves, lands)]
        return self.track("d", [0, *times, self.steps], np.repeat(shapes, 2).tolist())

    def hidden_before(self, step: float) -> str:
        return _visibility("hidden", 0, step) if self.animated and step else ""

    def shown_during(self, start: float, end: float) -> str:
        """For a group that is otherwise hidden."""
        return _visibility("visible", start, end)

    def narrate(self, canvas: Canvas, box: Box, sentences: Iterable[str], colour: str) -> None:
        """Show each sentence during its step."""
        if self.animated:
            for step, sentence in enumerate(sentences):
                with canvas.group(HIDDEN, self.shown_during(step, step + 1)):
                    canvas.paragraph(box, sentence, colour)


HIDDEN = 'visibility="hidden"'


def _visibility(value: str, start: float, end: float) -> str:
    when = f'begin="{start * STEP_SECONDS:g}s" dur="{(end - start) * STEP_SECONDS:g}s"'
    return f'<set attributeName="visibility" to="{value}" {when}/>'


def freeze(svg: Element, step: float) -> None:
    """Replace the animation elements with the plain attributes that they give at this step."""
    now = step * STEP_SECONDS + PAST_BOUNDARY
    for shape in list(svg.iter()):
        for change in [child for child in shape if "attributeName" in child.attrib]:
            shape.remove(change)
            begin, length = (float(change.get(name, "0s")[:-1]) for name in ("begin", "dur"))
            if "values" in change.attrib:
                shape.set(change.attrib["attributeName"], _value_at(change, now / length))
            elif begin <= now < begin + length:
                shape.set(change.attrib["attributeName"], change.attrib["to"])
    # Not every program honours visibility, so what is hidden goes.
    for parent in list(svg.iter()):
        parent[:] = [child for child in parent if child.get("visibility") != "hidden"]


def _value_at(track: Element, share: float) -> str:
    """Between two values of one form, each number moves evenly."""
    times = [float(time) for time in track.attrib["keyTimes"].split(";")]
    place = float(np.interp(share, times, range(len(times))))
    values, index = track.attrib["values"].split(";"), min(int(place), len(times) - 2)
    goals = map(float, _NUMBER.findall(values[index + 1]))

    def moved(found: re.Match[str]) -> str:
        return f"{float(found[0]) + (next(goals) - float(found[0])) * (place - index):.3f}"

    return _NUMBER.sub(moved, values[index])
