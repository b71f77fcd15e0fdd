"""Most of a picture keeps still during a drag, and need be written only once."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec

from explorer.drawing.axes import Box
from explorer.drawing.canvas import Canvas

Arguments = ParamSpec("Arguments")
Layer = Callable[Concatenate[Canvas, Arguments], None]


def remembered(draw: Layer[Arguments]) -> Layer[Arguments]:
    """Reuse a layer's markup. It must depend only on its arguments, which must be hashable."""

    @lru_cache(maxsize=256)
    def drawn(
        box: Box, em: float, taken: tuple[Box, ...], *args: Any, **kwargs: Any
    ) -> tuple[str, list[Box]]:
        blank = Canvas(box.width, box.height, em)
        blank.taken += taken
        draw(blank, *args, **kwargs)
        return "".join(blank.parts), blank.taken

    @wraps(draw)
    def add(canvas: Canvas, /, *args: Any, **kwargs: Any) -> None:
        markup, taken = drawn(canvas.box, canvas.em, tuple(canvas.taken), *args, **kwargs)
        canvas.add(markup)
        canvas.taken = taken.copy()

    return add
