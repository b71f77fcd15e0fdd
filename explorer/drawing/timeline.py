"""Steps as SVG's own animation elements, which the browser plays and scrubs by itself.

A shape's plain attributes are those of the finished picture, so it is right with no animation too.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from explorer.drawing.axes import Array, Box
from explorer.drawing.canvas import Canvas

STEP_SECONDS = 2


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
        if not self.animated:
            return ""
        times = [step + phase for step in range(self.steps) for phase in phases]
        return self.track(attribute, times, map("{:.1f}".format, values.ravel().tolist()))

    def moves(self, names: tuple[str, str], phases: Sequence[float], *points: Array) -> str:
        """Put a point's two attributes at points[k][step] at phases[k] of each step."""
        if not self.animated:
            return ""
        places = np.stack(points, axis=1)
        return "".join(self.phases(name, phases, places[..., i]) for i, name in enumerate(names))

    def morph(self, shapes: Sequence[str]) -> str:
        """Hold each path, then glide to the next in the second half of the step."""
        if not self.animated:
            return ""
        times = [step + phase for step in range(self.steps) for phase in (0, 0.45)]
        held = [shape for shape in shapes[:-1] for _ in range(2)]
        return self.track("d", [*times, self.steps], [*held, shapes[-1]])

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
