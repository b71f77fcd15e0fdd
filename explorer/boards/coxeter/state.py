"""Whose group is shown."""

import math
from typing import Annotated

from msgspec import Meta

import solver as sv
from explorer.boards.core.board import Event, Name, State, clamp, unknown
from explorer.boards.core.codec import patch
from explorer.catalogue import PENALTIES
from explorer.drawing import slid_to
from explorer.words import plain_group_name, require_choice

MOST_VALUES = 100_000


class Coxeter(State, frozen=True):
    penalty: Name = "sparse-fused"
    n: Annotated[int, Meta(ge=1, le=MOST_VALUES)] = 5
    named: Name = ""
    """A group such as "E8", whose simple roots then take the place of the penalty's base."""

    def __post_init__(self) -> None:
        require_choice("penalty", self.penalty, PENALTIES)
        if self.named:
            try:
                sv.simple_roots(self.group)
            except sv.RefusalError as error:
                raise sv.RefusalError(f"A group’s {error}") from None

    @property
    def group(self) -> str:
        return plain_group_name(self.named)


def update(choice: Coxeter, event: Event) -> Coxeter:
    if event.kind == "set":
        return patch(choice, event.fields)
    if event.target != "n":
        raise unknown(event)
    if event.kind != "drag":
        return choice
    n = round(slid_to(event.points[-1][0]))
    if event.arrow and (event.free or n == choice.n):
        n = choice.n + int(math.copysign(1, sum(event.arrow)))
    return patch(choice, {"n": clamp(n, 1, MOST_VALUES)})
