"""Hold a class against one server, on loopback: python benchmarks/classroom.py [MINUTES]

Each page is a real Streamlit session and a live socket. No browser paints them, since sixty
browsers would leave the server no processor.
"""

import asyncio
import json
import math
import sys
import time
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median, quantiles

import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "support"))
from app import Server

PAGES, DRAGGING = 60, 15
POINTER_RATE, GESTURE_SECONDS = 60, 3
# Board, state, handle, and the circle that the pointer follows.
GESTURES = [
    ("plane", "", "x", lambda turn: (2.5 * math.cos(turn), 2.5 * math.sin(turn))),
    ("plane", "", "r2", lambda turn: (math.cos(turn), math.sin(turn))),
    ("signal", "", "lambda", lambda turn: (2.5 + math.sin(turn), 0)),
]
HEAVY = ("signal", "source=blocks&size=1000000&lam=9", "lambda", GESTURES[2][3])


class Page:
    def __init__(self, board, state, handle, pointer):
        self.board, self.state, self.handle, self.pointer = board, state, handle, pointer
        self.delays, self.errors = [], 0

    async def open(self, url, sockets):
        options = {"proxy": None, "max_size": None, "compression": "deflate"}
        self.session = await sockets.enter_async_context(
            connect(f"{url}/_stcore/stream", subprotocols=["streamlit"], **options)
        )
        self.live = await sockets.enter_async_context(connect(f"{url}/api/live", **options))
        await self.rerun()
        await self.ask()

    async def rerun(self):
        """What a commit costs the server after each gesture."""
        message = BackMsg()
        message.rerun_script.page_name = "" if self.board == "plane" else self.board
        message.rerun_script.query_string = self.state
        await self.session.send(message.SerializeToString())
        async for frame in self.session:
            reply = ForwardMsg.FromString(frame)
            self.errors += reply.delta.new_element.HasField("exception")
            if reply.HasField("script_finished"):
                return

    async def ask(self, **request):
        await self.live.send(json.dumps({"board": self.board, "state": self.state, **request}))
        self.errors += "markup" not in json.loads(await self.live.recv())

    async def drag_until(self, end, turn):
        rerun = asyncio.create_task(asyncio.sleep(0))
        gesture_ends = time.monotonic() + GESTURE_SECONDS * (turn % 1)
        while (began := time.monotonic()) < end:
            points = [self.pointer(turn), self.pointer(turn + began)]
            event = {"kind": "drag", "target": self.handle, "points": points}
            await self.ask(event=event, view={"dragging": began < gesture_ends})
            self.delays.append(time.monotonic() - began)
            if began >= gesture_ends:
                gesture_ends = began + GESTURE_SECONDS
                rerun = asyncio.create_task(self.rerun()) if rerun.done() else rerun
            await asyncio.sleep(began + 1 / POINTER_RATE - time.monotonic())
        await rerun


async def hold_class(server, seconds):
    pages = [Page(*GESTURES[index % len(GESTURES)]) for index in range(PAGES)]
    heavy, process, memory = Page(*HEAVY), psutil.Process(server.process.pid), []

    async def weigh():
        for _ in range(6):
            await asyncio.sleep(seconds / 6)
            memory.append(process.memory_info().rss // 2**20)

    async with AsyncExitStack() as sockets:
        for page in (*pages, heavy):
            await page.open(server.url.replace("http", "ws"), sockets)
        end, active = time.monotonic() + seconds, [*pages[:DRAGGING], heavy]
        await asyncio.gather(weigh(), *(p.drag_until(end, 0.37 * i) for i, p in enumerate(active)))

    rates = [len(page.delays) / seconds for page in pages[:DRAGGING]]
    delays = [1000 * delay for page in pages for delay in page.delays]
    print(f"{PAGES} pages open, {DRAGGING} dragging, for {seconds:.0f} s")
    print(f"Answers a second each: median {median(rates):.0f}, least {min(rates):.0f}")
    print(f"Delay: median {median(delays):.0f} ms, 99th centile {quantiles(delays, n=100)[-1]:.0f}")
    print(f"Fits of a million points meanwhile: {len(heavy.delays) / seconds:.1f} a second")
    print(f"Errors: {sum(page.errors for page in (*pages, heavy))}")
    print(f"Server's memory at each sixth of the time, MB: {memory}")


if __name__ == "__main__":
    minutes = float(sys.argv[1]) if sys.argv[1:] else 3
    with Server() as running:
        asyncio.run(hold_class(running, 60 * minutes))
