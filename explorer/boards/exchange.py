"""One request from a page and its reply. Nothing is kept between requests."""

from typing import Any, Literal

import msgspec

from explorer.boards import board_named
from explorer.boards.board import Board, Event, Name, View
from explorer.boards.codec import decode, encode
from explorer.boards.export import as_file, qr_code
from explorer.drawing.words import escape, formula_html
from solver import RefusalError

MAX_REQUEST_BYTES = 512 * 1024


class Request(msgspec.Struct, forbid_unknown_fields=True):
    board: Name
    state: str
    view: View = View()
    event: Event | None = None
    want: Literal["picture", "still", "animation", "qr"] = "picture"
    address: str = ""
    """For a QR code."""


class Reply(msgspec.Struct, omit_defaults=True):
    """With no state, the request was refused and the page keeps what it has."""

    state: str | None = None
    markup: str = ""
    words: str = ""
    steps: int = 0
    message: str = ""


_DECODER = msgspec.json.Decoder(Request)


def read(text: str) -> Request:
    """Raises RefusalError for anything that our own page would not send."""
    if len(text) > MAX_REQUEST_BYTES:
        raise RefusalError(f"A message may hold at most {MAX_REQUEST_BYTES:,} bytes.")
    try:
        return _DECODER.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise RefusalError(f"That message is malformed: {error}") from None


def answer(request: Request) -> str:
    try:
        reply = _reply(board_named(request.board), request)
    except RefusalError as error:
        reply = Reply(message=str(error))
    return write(reply)


def write(reply: Reply) -> str:
    return msgspec.json.encode(reply).decode()


def _reply(board: Board[Any], request: Request) -> Reply:
    before, message = decode(board.state, request.state)
    if request.want == "qr":
        return Reply(request.state, qr_code(request.address))
    if request.want != "picture":
        return Reply(
            request.state, as_file(board, before, request.view, request.want == "animation")
        )

    state = board.update(before, request.event) if request.event else before
    picture = board.draw(state, request.view, before if request.view.dragging else state)
    words = f'<p class="caption">{escape(picture.caption)}</p>' if picture.caption else ""
    if picture.formula:
        words = f'<p class="formula">{formula_html(picture.formula)}</p>{words}'
    return Reply(encode(state), picture.markup, words, picture.steps, message)
