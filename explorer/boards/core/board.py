"""What a board is: a frozen state, `update` and `draw`, all free of Streamlit and of sockets."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, Literal, TypeVar

import msgspec
from msgspec import Meta

from explorer.drawing import Canvas, Controls
from explorer.drawing.canvas import BASE_TEXT
from solver import RefusalError

MAX_STROKE = 5_000

Number = Annotated[float, Meta(ge=-1e100, le=1e100)]
Size = Annotated[float, Meta(ge=0, le=1e100)]
Name = Annotated[str, Meta(max_length=80)]
Seed = Annotated[int, Meta(ge=0, le=999_999)]
Facts = dict[str, float | str]


class State(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """All that a picture depends on. A link, an undo step and a lesson's scene each hold one.

    Stored links leave defaults out, so a default cannot change without a new link version.
    """

    @property
    def has_own_data(self) -> bool:
        """Whether it shows data that the user brought, which the page then keeps on offer."""
        return bool(getattr(self, "upload", ""))


AnyState = TypeVar("AnyState", bound=State)


class Event(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A whole gesture so far. It is applied to the state from before the gesture began."""

    kind: Literal["drag", "press", "delete", "set"]
    target: Name = ""
    points: Annotated[list[tuple[Number, Number]], Meta(max_length=MAX_STROKE)] = []
    """In data coordinates, from where the drag began to where it is."""
    arrow: tuple[Literal[-1, 0, 1], Literal[-1, 0, 1]] | None = None
    """The direction of the key, if a key made this drag."""
    free: bool = False
    """Whether a modifier key asks for no snapping."""
    fields: dict[str, Any] = {}

    def __post_init__(self) -> None:
        if self.kind == "drag" and not self.points:
            raise RefusalError("a drag needs a point")


class Viewport(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How a picture is being looked at, which no link remembers."""

    width: Annotated[float, Meta(ge=200, le=8000)] = 920
    height: Annotated[float, Meta(ge=150, le=8000)] = 520
    text: Annotated[float, Meta(ge=8, le=80)] = BASE_TEXT
    dark: bool = False
    dragging: bool = False
    controls: bool = True
    animated: bool = True
    hover: tuple[Name, Number, Number] | None = None

    def canvas(self) -> tuple[Canvas, Controls]:
        canvas = Canvas(self.width, self.height, self.text)
        return canvas, Controls(canvas, self.controls)

    @property
    def plays(self) -> bool:
        return self.animated and not self.dragging


@dataclass(frozen=True)
class Picture:
    markup: str
    caption: str
    """What the picture shows now, in a plain sentence or two."""
    formula: str = ""
    steps: int = 0
    facts: Mapping[str, float | str] = field(default_factory=dict)
    """What a lesson may quote or check."""
    refused: bool = False
    """Whether it lacks what was asked for, in which case the caption says why."""


@dataclass(frozen=True)
class Board(Generic[AnyState]):
    name: str
    title: str
    state: type[AnyState]
    update: Callable[[AnyState, Event], AnyState]
    """Raises RefusalError, with words for the user, to refuse an event."""
    draw: Callable[[AnyState, Viewport, AnyState], Picture]
    """The last argument is the state from before the gesture: axes that follow it keep still."""
    settle: Callable[[AnyState], AnyState] = lambda state: state
    """Writes down what a widget's change left the board to choose, which may take long."""

    def picture(self, state: AnyState, viewport: Viewport) -> Picture:
        return self.draw(state, viewport, state)


def unknown(event: Event) -> RefusalError:
    return RefusalError(f"There is nothing here to {event.kind} called “{event.target}”.")


def numbered(event: Event, prefix: str, count: int) -> int | None:
    """The index that a target such as "r2" names, counted from 0, if it has this prefix."""
    digits = event.target.removeprefix(prefix)
    if not (event.target.startswith(prefix) and digits.isascii() and digits.isdigit()):
        return None
    if not 1 <= int(digits) <= count:
        raise unknown(event)
    return int(digits) - 1


def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)
