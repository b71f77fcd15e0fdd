"""A picture of words, for a state that has nothing else to show."""

from collections.abc import Callable
from functools import wraps

from explorer.boards.core.board import AnyState, Picture, Viewport
from solver import RefusalError

Draw = Callable[[AnyState, Viewport, AnyState], Picture]


def or_notice(draw: Draw[AnyState]) -> Draw[AnyState]:
    """Show why `draw` refused, and keep the state, so that the user can mend or undo it."""

    @wraps(draw)
    def drawn(state: AnyState, viewport: Viewport, before: AnyState) -> Picture:
        try:
            return draw(state, viewport, before)
        except RefusalError as error:
            canvas, _ = viewport.canvas()
            middle = canvas.box.inset(2 * canvas.em, 0.35 * viewport.height, 2 * canvas.em)
            canvas.paragraph(middle, str(error), anchor="middle")
            return Picture(canvas.svg(str(error)), str(error), refused=True)

    return drawn
