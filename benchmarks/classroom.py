"""Hold a class against one server, on loopback: python benchmarks/classroom.py [MINUTES]

Each page is a real Streamlit session and a live socket. No browser paints them, since sixty
browsers would leave the server no processor. The class is held twice: beside one page that drags λ
on a million points, and beside thirty that keep asking for the heaviest work on offer.
"""

import asyncio
import itertools
import json
import math
import sys
import time
from contextlib import AsyncExitStack, suppress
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
MILLION = ("signal", "source=blocks&size=1000000&lam=9", "lambda", GESTURES[2][3])
HEAVY_PAGES = 30
# Board, state, and a file to ask for in place of the picture.
HEAVIEST = [
    ("signal", "source=kink&penalty=linear&noise=binomial&family=binomial&size=1000000", ""),
    ("signal", "source=kink&penalty=linear&size=1000000", ""),
    ("signal", "source=kink&penalty=cubic&noise=poisson&view=families&size=100000", ""),
    ("signal", "source=blocks&noise=poisson&view=families&direct=1&size=100000", ""),
    ("signal", "source=bumps&penalty=sparse-fused&noise=poisson&view=families&size=1000000", ""),
    ("signal", "source=blocks&size=1000000", "Fit as CSV"),
    ("image", "side=512&lam=1", ""),
    ("image", "side=512&noise=photons&family=poisson", ""),
]
PAGE_OF = {"plane": "", "signal": "signal", "image": "graphs"}


class Page:
    def __init__(self, board, state, handle=None, pointer=None):
        self.board, self.state, self.handle, self.pointer = board, state, handle, pointer
        self.delays, self.errors = [], 0

    async def open(self, url, sockets):
        options = {"proxy": None, "max_size": None, "compression": "deflate"}
        self.session = await sockets.enter_async_context(
            connect(f"{url}/_stcore/stream", subprotocols=["streamlit"], **options)
        )
        self.live = await sockets.enter_async_context(connect(f"{url}/api/live", **options))
        await self.rerun()

    async def rerun(self):
        """What a commit costs the server after each gesture."""
        message = BackMsg()
        message.rerun_script.page_name = PAGE_OF[self.board]
        message.rerun_script.query_string = f"board={self.board}&{self.state}"
        await self.session.send(message.SerializeToString())
        async for frame in self.session:
            reply = ForwardMsg.FromString(frame)
            self.errors += reply.delta.new_element.HasField("exception")
            if reply.HasField("script_finished"):
                return

    async def ask(self, **request):
        await self.live.send(json.dumps({"board": self.board, "state": self.state, **request}))
        while "progress" in (reply := json.loads(await self.live.recv())):
            pass
        self.errors += not {"markup", "file"} & reply.keys()

    async def ask_until(self, end, seeds, file):
        """Each time for new data, so that no cache helps."""
        link, want = self.state, {"want": "file", "file": file} if file else {}
        with suppress(TimeoutError):
            async with asyncio.timeout(end - time.monotonic()):
                for seed in seeds:
                    began, self.state = time.monotonic(), f"{link}&seed={seed}"
                    await self.ask(**want)
                    self.delays.append(time.monotonic() - began)
                    await self.rerun()

    async def drag_until(self, end, turn):
        rerun = asyncio.create_task(asyncio.sleep(0))
        gesture_ends = time.monotonic() + GESTURE_SECONDS * (turn % 1)
        while (began := time.monotonic()) < end:
            points = [self.pointer(turn), self.pointer(turn + began)]
            event = {"kind": "drag", "target": self.handle, "points": points}
            await self.ask(event=event, viewport={"dragging": began < gesture_ends})
            self.delays.append(time.monotonic() - began)
            if began >= gesture_ends:
                gesture_ends = began + GESTURE_SECONDS
                rerun = asyncio.create_task(self.rerun()) if rerun.done() else rerun
            await asyncio.sleep(began + 1 / POINTER_RATE - time.monotonic())
        await rerun


async def hold_class(server, seconds, crowded):
    pages = [Page(*GESTURES[index % len(GESTURES)]) for index in range(PAGES)]
    asked = list(itertools.islice(itertools.cycle(HEAVIEST), HEAVY_PAGES))
    heavy = [Page(board, state) for board, state, _ in asked] if crowded else [Page(*MILLION)]
    process, memory, seeds = psutil.Process(server.process.pid), [], itertools.count(1)

    async def weigh():
        while time.monotonic() < end:
            memory.append(process.memory_info().rss // 2**20)
            await asyncio.sleep(0.05)

    async with AsyncExitStack() as sockets:
        for page in (*pages, *heavy):
            await page.open(server.url.replace("http", "ws"), sockets)
        for page in pages:
            await page.ask()
        end, dragging = time.monotonic() + seconds, pages[:DRAGGING] + ([] if crowded else heavy)
        tasks = [page.drag_until(end, 0.37 * index) for index, page in enumerate(dragging)]
        if crowded:
            tasks += [p.ask_until(end, seeds, f) for p, (*_, f) in zip(heavy, asked, strict=True)]
        await asyncio.gather(weigh(), *tasks)

    rates = [len(page.delays) / seconds for page in pages[:DRAGGING]]
    delays = [1000 * delay for page in pages for delay in page.delays]
    centiles = quantiles(delays, n=100)
    print(f"\n{PAGES} pages open, {DRAGGING} dragging, {len(heavy)} heavy, for {seconds:.0f} s")
    print(f"Answers a second each: median {median(rates):.0f}, least {min(rates):.0f}")
    print("Delay in ms, by centile:", {k: round(centiles[k - 1]) for k in (50, 95, 99)})
    print(f"Heavy answers meanwhile: {sum(len(page.delays) for page in heavy)}")
    print(f"Errors: {sum(page.errors for page in (*pages, *heavy))}")
    print(f"Server's memory in MB: median {median(memory):.0f}, peak {max(memory)}")
    print(f"From the pages' closing to an idle server: {await time_to_idle(process):.1f} s")


async def time_to_idle(process):
    began = time.monotonic()
    while await asyncio.to_thread(process.cpu_percent, 0.2) > 20:
        pass
    return time.monotonic() - began


if __name__ == "__main__":
    minutes = float(sys.argv[1]) if sys.argv[1:] else 3
    for is_crowded in (False, True):
        with Server() as running:
            asyncio.run(hold_class(running, 60 * minutes, is_crowded))
