"""The slide, the buttons under it, and what can be laid over it."""

from explorer.boards.core.board import Picture, Viewport
from explorer.drawing.markup import escape
from explorer.lecture.board.slide import slide
from explorer.lecture.board.state import OWN, Lecture, Place, place_of
from solver import RefusalError

KEYS = {
    "Page Down, →": "Next",
    "Page Up, ←": "Back",
    "Space": "Play or pause",
    "R": "Reset this scene",
    "O": "Overview of the scenes",
    "B or .": "Blank screen",
    "F": "Full screen",
    "Tab, then arrows": "Move a handle; Esc lets go",
}


def draw(lecture: Lecture, viewport: Viewport, before: Lecture) -> Picture:
    try:
        place = place_of(lecture)
    except RefusalError as error:
        if not viewport.controls:
            raise
        return Picture(f'<div class="overlay"><p>{escape(str(error))}</p>{_exits()}</div>', "")
    shown = slide(place.scene, place.reveal, place.state, viewport, place_of(before).state)
    navigation = _navigation(place, moved=bool(lecture.picture))
    covered = lecture.overlay in ("scenes", "keys", "blank")
    markup = (
        f'<div class="slide" data-scene="{lecture.lesson}-{place.number}-{place.reveal}" '
        f'data-play="{place.scene.reveals[place.reveal].play}" {"inert" if covered else ""}>'
        f"{shown.markup}{navigation}</div>{_overlay(lecture.overlay, place)}"
    )
    return Picture(markup, "", steps=shown.steps, facts=shown.facts)


def _button(action: str, words: str, keys: str = "", attributes: str = "") -> str:
    return f'<button data-press="{OWN}{action}" data-keys="{keys}" {attributes}>{words}</button>'


def _dimmed_unless(useful: bool) -> str:
    """Not `disabled`, which would take the focus from under a held key."""
    return "" if useful else 'aria-disabled="true"'


def _navigation(place: Place, moved: bool) -> str:
    total, reveals = len(place.lesson.scenes), len(place.scene.reveal)
    dots = ("●" * (place.reveal + 1)).ljust(reveals + 1, "○") if reveals else ""
    first, last = (1, 0), (total, reveals)
    now = place.number, place.reveal
    parts = [
        f'<span class="dots" aria-hidden="true">{dots}</span>',
        _button(
            "back",
            "‹",
            "PageUp ArrowLeft ArrowUp",
            f'aria-label="Back" {_dimmed_unless(now != first)}',
        ),
        _button("scenes", f"{place.number} / {total}", "o", 'title="Overview of the scenes"'),
        _button(
            "next",
            "›",
            "PageDown ArrowRight ArrowDown",
            f'aria-label="Next" {_dimmed_unless(now != last)}',
        ),
        _button("reset", "Reset", "r", _dimmed_unless(moved)),
        '<button data-do="fullscreen" class="fullscreen" data-keys="f F5">Full screen</button>',
        _button("keys", "Keys", "? h"),
        # These have a key and no place on the screen.
        _button("blank", "", "b .", "hidden"),
        _button("go1", "", "Home", "hidden"),
        _button(f"go{total}", "", "End", "hidden"),
        '<button data-do="toggle" data-keys="Space p" hidden></button>',
    ]
    return f'<nav aria-label="Lecture">{"".join(parts)}</nav>'


def _overlay(name: str, place: Place) -> str:
    if name == "blank":
        return _button("close", "", "Escape", 'class="overlay blank" aria-label="Show the slide"')
    if name == "keys":
        title = "Keys"
        rows = (f"<dt>{key}</dt><dd>{action}</dd>" for key, action in KEYS.items())
        body = f"<dl>{''.join(rows)}</dl>"
    elif name == "scenes":
        title = place.lesson.title
        buttons = (
            _button(
                f"go{number}",
                f"<span>{number}</span>{escape(scene.title)}",
                attributes=f'aria-current="{str(number == place.number).lower()}"',
            )
            for number, scene in enumerate(place.lesson.scenes, 1)
        )
        body = f'<div class="scenes">{"".join(buttons)}</div>'
    else:
        return ""
    close = _button("close", "Close", "Escape")
    return f'<div class="overlay"><h1>{escape(title)}</h1>{body}{_exits(close)}</div>'


def _exits(close: str = "") -> str:
    leave = '<a href="./">Leave the lecture</a>'
    return f'<p class="exits">{close}{_button("lessons", "Lessons")}{leave}</p>'
