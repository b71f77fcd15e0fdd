"""The websocket that answers boards while the pointer moves."""

import asyncio
import time
from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.status import WS_1008_POLICY_VIOLATION, WS_1013_TRY_AGAIN_LATER
from starlette.websockets import WebSocket, WebSocketDisconnect

from explorer.hosts import exchange
from explorer.hosts.exchange import Answer
from explorer.hosts.queues import REPORT_SECONDS, Ticket
from explorer.work import Job, OverAllowanceError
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
    while True:
        # A page may give up a request whose reply is already on its way.
        if (text := await _receive(socket)) != exchange.ABANDON:
            try:
                request = exchange.read(text)
            except RefusalError as error:
                await socket.send_text(exchange.write(exchange.Reply(message=str(error))))
                await socket.close(WS_1008_POLICY_VIOLATION)
                return
            answer = Answer(request)
            if request.viewport.dragging and request.state == quick_state:
                reply, seconds = _timed(answer)
            else:
                reply, seconds = await run_in_threadpool(_timed, answer)
            quick_state = request.state if seconds < QUICK_SECONDS else None
            while isinstance(reply, OverAllowanceError):
                reply = await _wait(socket, answer, reply)
            await socket.send_text(reply)
            del reply  # It may be a large file, and the page may now rest for hours.

        now = time.monotonic()
        paid_until = max(paid_until, now) + 1 / MAX_REQUESTS_A_SECOND
        await asyncio.sleep(paid_until - now - 1)


async def _receive(socket: WebSocket) -> str:
    message = await socket.receive()
    if message["type"] != "websocket.receive":
        raise WebSocketDisconnect
    return message.get("text") or ""


def _timed(answer: Answer) -> tuple[str | OverAllowanceError, float]:
    """The reply if it is light work, and the processor time that it took."""
    began = time.thread_time()
    try:
        reply: str | OverAllowanceError = Job().run(answer.work)
    except OverAllowanceError as need:
        reply = need
    return reply, time.thread_time() - began


async def _wait(
    socket: WebSocket, answer: Answer, need: OverAllowanceError
) -> str | OverAllowanceError:
    """Queue the work, and report on it until it ends, or until the page gives it up or goes."""
    heard = asyncio.create_task(_receive(socket))
    try:
        with Ticket(answer.work, need) as ticket:
            ended = asyncio.wrap_future(ticket.result)
            while True:
                await asyncio.wait(
                    [ended, heard], timeout=REPORT_SECONDS, return_when=asyncio.FIRST_COMPLETED
                )
                if heard.done():
                    ended.cancel()
                    heard.result()
                    return answer.abandoned()
                if ended.done():
                    return ended.result()
                await socket.send_text(answer.progress(ticket.progress))
    except OverAllowanceError as longer:
        return longer
    except RefusalError as error:
        return exchange.write(exchange.Reply(message=str(error)))
    finally:
        heard.cancel()
