from contextlib import suppress

from msgspec.structs import replace

from explorer.boards.core.board import Event, numbered, unknown
from explorer.boards.core.codec import encode_changes, patch
from explorer.lecture.board.state import OWN, Lecture, Place, place_of
from solver import RefusalError

OVERLAYS = ("scenes", "keys", "blank", "lessons")


def update(lecture: Lecture, event: Event) -> Lecture:
    if event.kind == "set":
        return patch(lecture, event.fields)
    action = event.target.removeprefix(OWN) if event.target.startswith(OWN) else None
    if action in OVERLAYS:
        return patch(lecture, {"overlay": "" if lecture.overlay == action else action})
    if action == "close" or (lecture.overlay and action in ("next", "back")):
        return replace(lecture, overlay="")

    place = place_of(lecture)
    scenes = place.lesson.scenes
    if action is None:
        moved = place.scene.shown_on.update(place.state, event)
        return replace(lecture, picture=encode_changes(moved, place.scene.state_at(place.reveal)))
    if action == "reset":
        return Lecture(lecture.lesson, place.number, place.reveal)
    if action == "next":
        if place.reveal < len(place.scene.reveal):
            return Lecture(lecture.lesson, place.number, place.reveal + 1, _carried(lecture, place))
        return Lecture(lecture.lesson, place.number + 1) if place.number < len(scenes) else lecture
    if action == "back":
        if place.reveal:
            return Lecture(lecture.lesson, place.number, place.reveal - 1)
        if place.number == 1:
            return lecture
        return Lecture(lecture.lesson, place.number - 1, len(scenes[place.number - 2].reveal))
    if (index := numbered(event, f"{OWN}go", len(scenes))) is not None:
        return Lecture(lecture.lesson, index + 1)
    raise unknown(event)


def _carried(lecture: Lecture, place: Place) -> str:
    """What was dragged stays through the next reveal, if the two agree."""
    if lecture.picture:
        with suppress(RefusalError):
            moved = patch(place.state, place.scene.reveal[place.reveal].state)
            return encode_changes(moved, place.scene.state_at(place.reveal + 1))
    return ""
