"""What each gesture does to the image."""

from explorer.boards.board import Event, numbered, unknown
from explorer.boards.codec import patch
from explorer.boards.fitted import with_fields
from explorer.boards.image.paint import BRUSHES, stroked
from explorer.boards.image.scene import scene_of
from explorer.boards.image.state import Photo
from explorer.drawing.controls import slid_to

# The family that each noise really comes from.
_FAMILY_OF = {
    "none": "gaussian",
    "gaussian": "gaussian",
    "photons": "poisson",
    "binary": "binomial",
}


def update(photo: Photo, event: Event) -> Photo:
    if event.kind == "set":
        changed = with_fields(photo, event.fields, {"paint": ""}, lambda new: scene_of(new).data)
        if changed.noise == photo.noise:
            return changed
        suited = {"family": _FAMILY_OF[changed.noise], "parameter": None, "lam": None}
        return patch(changed, suited | event.fields)
    if (index := numbered(event, "brush", len(BRUSHES))) is not None:
        return patch(photo, {"brush": index + 1})
    if event.target == "wipe":
        return patch(photo, {"paint": ""})
    if event.target not in ("lambda", "picture"):
        raise unknown(event)
    if event.kind != "drag":
        return photo
    if event.target == "lambda":
        return patch(photo, {"lam": slid_to(event.points[-1][0])})
    from_the_top = [(x, 1 - y) for x, y in event.points]
    return patch(photo, {"paint": stroked(photo.paint, from_the_top, photo.brush)})
