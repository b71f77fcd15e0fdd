"""One request from a page and its reply. Nothing is kept between requests."""

import logging
from collections.abc import Callable
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from explorer import boards
from explorer.boards.core.board import Board, Event, Name, Viewport
from explorer.boards.core.codec import decode, encode
from explorer.drawing.markup import escape, formula_html
from explorer.exports.downloads import downloads_of
from explorer.exports.figures import animation, qr_code, still
from explorer.lecture.board import BOARD as LECTURE
from explorer.work import AbandonedError, OverAllowanceError
from solver import RefusalError

NAMES = (*boards.NAMES, LECTURE.name)
MAX_REQUEST_BYTES = 512 * 1024
ABANDON = "abandon"
"""What a page sends to give up the request under way."""


class Request(msgspec.Struct, forbid_unknown_fields=True):
    board: Name
    state: str
    viewport: Viewport = Viewport()
    event: Event | None = None
    want: Literal["picture", "still", "animation", "qr", "file"] = "picture"
    step: Annotated[float, Meta(ge=0)] | None = None
    """For a still: where playback is paused, if not at its end."""
    address: str = ""
    """For a QR code."""
    file: Name = ""
    """For a file: its label."""


class Reply(msgspec.Struct, omit_defaults=True):
    """With no state, the request was refused and the page keeps what it has."""

    state: str | None = None
    markup: str = ""
    words: str = ""
    steps: int = 0
    message: str = ""
    own: bool = False
    """Whether the state shows the user's own data."""
    file: tuple[str, bytes] | None = None
    """Its name and content."""
    progress: str = ""
    """If given, the request is still under way, and another reply will follow."""
    abandoned: bool = False


_DECODER = msgspec.json.Decoder(Request)


def board_named(name: str) -> Board[Any]:
    return LECTURE if name == LECTURE.name else boards.board_named(name)


def read(text: str) -> Request:
    """Raises RefusalError for anything that our own page would not send."""
    if len(text) > MAX_REQUEST_BYTES:
        raise RefusalError(f"A message may hold at most {MAX_REQUEST_BYTES:,} bytes.")
    try:
        return _DECODER.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise RefusalError(f"That message is malformed: {error}") from None


def answer(request: Request, on_change: Callable[[str], object] = lambda _: None) -> str:
    """`on_change` hears the new state before its picture is drawn, which can take far longer."""
    try:
        reply = _reply(board_named(request.board), request, on_change)
    except RefusalError as error:
        reply = Reply(message=str(error))
    return write(reply)


def write(reply: Reply) -> str:
    return msgspec.json.encode(reply).decode()


class Answer:
    def __init__(self, request: Request) -> None:
        self._request = request
        self._state: str | None = None

    def work(self) -> str:
        """The reply. A fault costs one gesture, not the page."""
        try:
            return answer(self._request, self._changed)
        except (OverAllowanceError, AbandonedError):
            raise
        except Exception:
            logging.getLogger(__name__).exception("The %s board failed", self._request.board)
            return write(Reply(message="That went wrong here. Your work is kept."))

    def progress(self, words: str) -> str:
        return write(Reply(self._state, progress=words))

    def abandoned(self) -> str:
        """The page may keep the change, without its picture."""
        return write(Reply(self._state, abandoned=True))

    def _changed(self, state: str) -> None:
        self._state = state


def _reply(board: Board[Any], request: Request, on_change: Callable[[str], object]) -> Reply:
    state, complaint = decode(board.state, request.state)
    match request.want:
        case "qr":
            return Reply(request.state, qr_code(request.address))
        case "still":
            return Reply(request.state, still(board, state, request.viewport, request.step))
        case "animation":
            return Reply(request.state, animation(board, state, request.viewport))
        case "file":
            if not (make := downloads_of(board.name).get(request.file)):
                raise RefusalError(f"There is no file here called “{request.file}”.")
            name, content, about = make(state)
            return Reply(request.state, message=about, file=(name, content))

    before, event = state, request.event
    state = board.update(before, event) if event else before
    on_change(encode(state))
    if event and event.kind == "set":
        state = board.settle(state)
    picture = board.draw(state, request.viewport, before if request.viewport.dragging else state)
    words = f'<p class="caption">{escape(picture.caption)}</p>' if picture.caption else ""
    if picture.formula:
        words = f'<p class="formula">{formula_html(picture.formula)}</p>{words}'
    return Reply(encode(state), picture.markup, words, picture.steps, complaint, state.has_own_data)
