"""A picture of words, for a state that has nothing else to show."""

from collections.abc import Callable
from functools import wraps

from explorer.boards.board import AnyState, Picture, View
from solver import RefusalError

Draw = Callable[[AnyState, View, AnyState], Picture]


def or_notice(draw: Draw[AnyState]) -> Draw[AnyState]:
    """Show why `draw` refused, and keep the state, so that the user can mend or undo it."""

    @wraps(draw)
    def drawn(state: AnyState, view: View, before: AnyState) -> Picture:
        try:
            return draw(state, view, before)
        except RefusalError as error:
            canvas, _ = view.canvas()
            middle = canvas.box.inset(2 * canvas.em, 0.35 * view.height, 2 * canvas.em)
            canvas.paragraph(middle, str(error), anchor="middle")
            return Picture(canvas.svg(str(error)), str(error), refused=True)

    return drawn
