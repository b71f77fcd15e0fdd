"""The fields that every board that fits data has, and what follows from changing them."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any, TypeVar

import solver as sv
from explorer.boards.core.board import Event, Name, Number, Picture, Size, State, Viewport
from explorer.boards.core.codec import patch
from explorer.boards.core.notice import Draw
from explorer.boards.shared.fitting import objections
from explorer.catalogue import FAMILIES, PENALTIES
from explorer.data.series import Observed
from explorer.drawing import slid_to
from explorer.storage.uploads import may_be_same
from explorer.words import require_choice

SLIDERS = {"lambda": "lam", "lambda1": "sparsity"}
"""The field that each sets."""


class Model(State, frozen=True):
    penalty: Name = "fused"
    family: Name = "gaussian"
    parameter: Number | None = None
    """The family's, if it has one; None for its default."""
    lam: Size | None = None
    """None leaves it to the board to choose one that suits the data."""
    sparsity: Size | None = None
    """The lambda of the lasso that a sparse penalty adds."""

    def __post_init__(self) -> None:
        require_choice("penalty", self.penalty, PENALTIES)
        require_choice("family", self.family, FAMILIES)
        FAMILIES[self.family].family(self.parameter)


AnyModel = TypeVar("AnyModel", bound=Model)


def with_fields(
    state: AnyModel,
    fields: dict[str, Any],
    fresh: dict[str, Any],
    data_of: Callable[[AnyModel], Observed],
) -> AnyModel:
    """Set fields. A new upload starts from `fresh`, while the same one again loses nothing."""
    upload = fields.get("upload")
    if not upload or may_be_same(getattr(state, "upload", ""), upload):
        return patch(state, fields)
    state = patch(state, fresh | fields)
    if "family" not in fields and objections(data_of(state), state.penalty)[state.family]:
        return patch(state, {"family": "gaussian", "parameter": None})
    return state


def with_slider(state: AnyModel, event: Event) -> AnyModel:
    """After an event whose target is one of the SLIDERS."""
    field = SLIDERS[event.target]
    return patch(state, {field: slid_to(event.points[-1][0])}) if event.points else state


def or_least_squares(draw: Draw[AnyModel]) -> Draw[AnyModel]:
    """Where the family has no fit, keep the data in the picture, so that they can be mended."""

    @wraps(draw)
    def drawn(state: AnyModel, viewport: Viewport, before: AnyModel) -> Picture:
        try:
            return draw(state, viewport, before)
        except sv.RefusalError as error:
            if state.family == "gaussian":
                raise
            state, before = (patch(s, {"family": "gaussian"}) for s in (state, before))
            caption = f"{error} The picture shows least squares instead."
            return replace(draw(state, viewport, before), caption=caption, refused=True)

    return drawn
