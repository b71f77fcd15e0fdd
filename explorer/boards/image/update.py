"""What each gesture does to the image."""

from explorer.boards.core.board import Event, numbered, unknown
from explorer.boards.core.codec import patch
from explorer.boards.image.noise import noisy_image
from explorer.boards.image.paint import BRUSHES, stroked
from explorer.boards.image.state import ImageState
from explorer.boards.shared.model import with_fields, with_slider

# The family that each noise really comes from, if not the Gaussian.
_FAMILY_OF = {"photons": "poisson", "binary": "binomial"}


def update(state: ImageState, event: Event) -> ImageState:
    if event.kind == "set":
        changed = with_fields(state, event.fields, {"paint": ""}, lambda new: noisy_image(new).data)
        if changed.noise == state.noise:
            return changed
        family = _FAMILY_OF.get(changed.noise, "gaussian")
        suited = {"family": family, "parameter": None, "lam": None}
        return patch(changed, suited | event.fields)
    if (index := numbered(event, "brush", len(BRUSHES))) is not None:
        return patch(state, {"brush": index + 1})
    if event.target == "wipe":
        return patch(state, {"paint": ""})
    if event.target not in ("lambda", "picture"):
        raise unknown(event)
    if event.kind != "drag":
        return state
    if event.target == "lambda":
        return with_slider(state, event)
    from_the_top = [(x, 1 - y) for x, y in event.points]
    return patch(state, {"paint": stroked(state.paint, from_the_top, state.brush)})
