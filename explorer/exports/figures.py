"""Pictures to take away."""

from xml.etree.ElementTree import Element, fromstring

import msgspec
import segno

from explorer.boards.core.board import AnyState, Board, Viewport
from explorer.drawing.palette import with_literal_colours
from explorer.drawing.timeline import freeze
from explorer.exports.portable_svg import portable_svg
from solver import RefusalError

# What a phone can still read across a lecture room.
MAX_QR_CHARACTERS = 1_000


def still(board: Board[AnyState], state: AnyState, viewport: Viewport, step: float | None) -> str:
    """The picture at a step of its playback, or else as it ends."""
    svg = _drawn(board, state, viewport, animated=step is not None)
    if step is not None:
        freeze(svg, step)
    return portable_svg(svg)


def animation(board: Board[AnyState], state: AnyState, viewport: Viewport) -> str:
    return portable_svg(_drawn(board, state, viewport, animated=True))


def _drawn(board: Board[AnyState], state: AnyState, viewport: Viewport, animated: bool) -> Element:
    """With no controls, and on its theme's background."""
    viewport = msgspec.structs.replace(viewport, controls=False, animated=animated, hover=None)
    markup = board.picture(state, viewport).markup
    opening, _, rest = markup[markup.index("<svg") : markup.rindex("</svg>")].partition(">")
    size = f'width="{viewport.width:.0f}" height="{viewport.height:.0f}"'
    background = f'<rect {size} fill="var(--paper)"/>'
    return fromstring(with_literal_colours(f"{opening}>{background}{rest}</svg>", viewport.dark))


def qr_code(address: str) -> str:
    if len(address) > MAX_QR_CHARACTERS:
        raise RefusalError(
            f"This link has {len(address):,} characters, too many for a QR code "
            f"(at most {MAX_QR_CHARACTERS:,}). Copy it instead."
        )
    code = segno.make_qr(address, error="l")
    return code.svg_inline(omitsize=True, dark="#000", light="#fff", title="QR code of this link")
