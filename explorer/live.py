"""The websocket that answers boards while the pointer moves."""

import asyncio
import logging
import time
from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.status import WS_1008_POLICY_VIOLATION, WS_1013_TRY_AGAIN_LATER
from starlette.websockets import WebSocket, WebSocketDisconnect

from explorer.boards import exchange
from solver import RefusalError

MAX_PAGES = 500
MAX_REQUESTS_A_SECOND = 250
# A drag that is answered within this is quicker on the event loop than in a thread.
QUICK_SECONDS = 0.004

_pages: set[WebSocket] = set()


async def live(socket: WebSocket) -> None:
    if len(_pages) >= MAX_PAGES:
        await socket.close(WS_1013_TRY_AGAIN_LATER)
        return
    _pages.add(socket)
    try:
        with suppress(WebSocketDisconnect):
            await socket.accept()
            await _serve(socket)
    finally:
        _pages.discard(socket)


async def _serve(socket: WebSocket) -> None:
    quick_state = None
    # Each request moves this on by its share of a second; it may run a second ahead.
    paid_until = 0.0
    while (message := await socket.receive())["type"] == "websocket.receive":
        try:
            request = exchange.read(message.get("text") or "")
        except RefusalError as error:
            await socket.send_text(exchange.write(exchange.Reply(message=str(error))))
            await socket.close(WS_1008_POLICY_VIOLATION)
            return
        if request.view.dragging and request.state == quick_state:
            reply, seconds = _answer(request)
        else:
            reply, seconds = await run_in_threadpool(_answer, request)
        quick_state = request.state if seconds < QUICK_SECONDS else None
        await socket.send_text(reply)

        now = time.monotonic()
        paid_until = max(paid_until, now) + 1 / MAX_REQUESTS_A_SECOND
        await asyncio.sleep(paid_until - now - 1)


def _answer(request: exchange.Request) -> tuple[str, float]:
    """The reply and the processor time that it took. A fault costs one gesture, not the page."""
    began = time.thread_time()
    try:
        reply = exchange.answer(request)
    except Exception:
        logging.getLogger(__name__).exception("The %s board failed", request.board)
        reply = exchange.write(exchange.Reply(message="That went wrong here. Your work is kept."))
    return reply, time.thread_time() - began
