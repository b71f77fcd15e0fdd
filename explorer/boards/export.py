"""Pictures to take away."""

import msgspec
import segno

from explorer.boards.board import AnyState, Board, View
from explorer.drawing.palette import with_literal_colours
from solver import RefusalError

# What a phone can still read across a lecture room.
MAX_QR_CHARACTERS = 1_000


def as_file(board: Board[AnyState], state: AnyState, view: View, animated: bool) -> str:
    """An SVG file with no controls, on its theme's background."""
    view = msgspec.structs.replace(view, controls=False, animated=animated, hover=None)
    markup = board.picture(state, view).markup
    opening, _, rest = markup[markup.index("<svg") : markup.rindex("</svg>")].partition(">")
    background = '<rect width="100%" height="100%" fill="var(--paper)"/>'
    return with_literal_colours(f"{opening}>{background}{rest}</svg>", view.dark)


def qr_code(address: str) -> str:
    if len(address) > MAX_QR_CHARACTERS:
        raise RefusalError(
            f"This link has {len(address):,} characters, too many for a QR code "
            f"(at most {MAX_QR_CHARACTERS:,}). Copy it instead."
        )
    code = segno.make_qr(address, error="l")
    return code.svg_inline(omitsize=True, dark="#000", light="#fff", title="QR code of this link")
