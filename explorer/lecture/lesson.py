"""What a lesson holds. The classes mirror the file's tables, field for field."""

import math
import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from explorer.boards import board_named
from explorer.boards.core.board import Board, Facts, Name, Picture, State, Viewport
from explorer.boards.core.codec import build
from explorer.words import number
from solver import RefusalError

MAX_SCENES = 100
MAX_REVEALS = 12
MAX_ASSUMPTIONS = 8
MAX_TEXT = 400
SECONDS_A_REVEAL = 0.02

Text = Annotated[str, Meta(max_length=MAX_TEXT)]
QUOTED_FACT = re.compile(r"\{\{(\w+)\}\}")


class Part(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Condition(Part, frozen=True):
    """On one of a picture's facts."""

    fact: Name
    equals: float | str | None = None
    at_least: float = -math.inf
    at_most: float = math.inf

    def is_met(self, facts: Mapping[str, float | str]) -> bool:
        value = facts.get(self.fact)
        if self.equals is not None:
            return value == self.equals
        return isinstance(value, int | float) and self.at_least <= value <= self.at_most


class Goal(Condition, frozen=True):
    """What makes a scene an exercise."""

    done: Text = "Done."


class Reveal(Part, frozen=True):
    """One press's worth: new words, and changes to the picture."""

    text: Text = ""
    formula: Text | None = None
    """None keeps the one before."""
    state: dict[str, Any] = {}
    play: Literal[0, 1, 2, 5, 20] = 0
    """The speed at which the picture's steps play by themselves."""
    assumes: Annotated[list[Condition], Meta(max_length=MAX_ASSUMPTIONS)] = []
    """What the text relies on."""

    def is_true_of(self, picture: Picture) -> bool:
        return not picture.refused and all(c.is_met(facts_of(picture)) for c in self.assumes)


class Scene(Reveal, frozen=True, kw_only=True):
    title: Name
    board: Name
    goal: Goal | None = None
    reveal: Annotated[list[Reveal], Meta(max_length=MAX_REVEALS)] = []

    @property
    def reveals(self) -> list[Reveal]:
        """The scene as it opens, and then each reveal."""
        return [self, *self.reveal]

    @property
    def identity(self) -> bytes:
        """Equal for equal scenes, even with missing values or with fields in another order."""
        return msgspec.msgpack.encode(self, order="sorted")

    @property
    def shown_on(self) -> Board[Any]:
        return board_named(self.board)

    def state_at(self, index: int) -> State:
        fields = {k: v for reveal in self.reveals[: index + 1] for k, v in reveal.state.items()}
        state: State = build(self.shown_on.state, fields)
        return state

    def formula_at(self, index: int) -> str:
        formulas = [reveal.formula for reveal in self.reveals[: index + 1]]
        return next((formula for formula in reversed(formulas) if formula is not None), "")

    def rehearse(self) -> None:
        """Draw each reveal, and refuse one that names a fact or assumes one that does not hold."""
        for index, reveal in enumerate(self.reveals):
            facts = facts_of(self.shown_on.picture(self.state_at(index), Viewport(animated=False)))
            named = [("text", fact) for fact in QUOTED_FACT.findall(reveal.text)]
            named += [("assumes", condition.fact) for condition in reveal.assumes]
            for field, fact in named + ([("goal", self.goal.fact)] if self.goal else []):
                if fact not in facts:
                    known = ", ".join(facts)
                    raise RefusalError(f"“{field}”: no fact is called “{fact}”; there are {known}.")
            for condition in reveal.assumes:
                if not condition.is_met(facts):
                    value = facts[condition.fact]
                    raise RefusalError(f"“assumes”: as it opens, “{condition.fact}” is {value}.")


class Lesson(msgspec.Struct, frozen=True):
    title: str = "My lesson"
    scenes: tuple[Scene, ...] = ()

    @property
    def drawing_seconds(self) -> float:
        return SECONDS_A_REVEAL * sum(len(scene.reveals) for scene in self.scenes)

    @property
    def uploads(self) -> list[str]:
        """The keys to the data that its scenes show."""
        keys = (reveal.state.get("upload") for scene in self.scenes for reveal in scene.reveals)
        return list(dict.fromkeys(filter(None, keys)))


def facts_of(picture: Picture) -> Facts:
    return {"caption": picture.caption, **picture.facts}


def with_facts(text: str, picture: Picture) -> str:
    """Replace {{steps}} with the picture's own number."""
    facts = facts_of(picture)

    def quoted(found: re.Match[str]) -> str:
        value = facts.get(found[1], "…")
        return value if isinstance(value, str) else number(value, 2)

    return QUOTED_FACT.sub(quoted, text)
