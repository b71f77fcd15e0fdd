"""The main drag in Firefox, over WebDriver BiDi: Playwright drives only its own build of it."""

import itertools
import json
import re
import subprocess

import pytest
from app import free_port, program
from websockets.sync.client import connect

# A proxy that refuses keeps Firefox's own requests on this machine. Loopback bypasses it.
PREFERENCES = {
    "network.proxy.type": 1,
    **{f"network.proxy.{kind}": "127.0.0.1" for kind in ("http", "ssl")},
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.dns.disabled": True,
}
BOARD = """document.querySelector("[data-testid=stBidiComponentIsolated]")
    ?.shadowRoot?.querySelector("[data-board]")"""


class Firefox:
    def __init__(self, socket):
        self._socket, self._numbers = socket, itertools.count()
        self.send("session.new", capabilities={})
        self.tab = self.send("browsingContext.getTree")["contexts"][0]["context"]

    def send(self, method, **parameters):
        self._socket.send(
            json.dumps({"id": next(self._numbers), "method": method, "params": parameters})
        )
        reply = json.loads(self._socket.recv(120))
        assert reply["type"] == "success", reply
        return reply["result"]

    def wait_for(self, expression):
        """The first true value of an expression about the `board`."""
        script = f"""(async () => {{
            for (;; await new Promise((resolve) => setTimeout(resolve, 50))) {{
                const board = {BOARD}, value = board && ({expression});
                if (value) return JSON.stringify(value);
            }}
        }})()"""
        target = {"context": self.tab}
        found = self.send("script.evaluate", expression=script, target=target, awaitPromise=True)
        return json.loads(found["result"]["value"])

    def mouse(self, *actions):
        pointer = {"type": "pointer", "id": "mouse", "actions": actions}
        self.send("input.performActions", context=self.tab, actions=[pointer])


@pytest.fixture
def firefox(tmp_path):
    closed = free_port()
    ports = {f"network.proxy.{kind}_port": closed for kind in ("http", "ssl")}
    lines = (f'user_pref("{k}", {json.dumps(v)});' for k, v in (PREFERENCES | ports).items())
    (tmp_path / "user.js").write_text("\n".join(lines))
    options = ["--headless", "--no-remote", "--profile", tmp_path, "--remote-debugging-port=0"]
    command = [program("firefox-esr", "firefox"), *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(filter(None, (re.search(r"ws://\S+", line) for line in process.stderr)))
            with connect(f"{address[0]}/session", proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


def test_x_is_dragged_and_the_picture_follows(firefox, server):
    firefox.send("browsingContext.navigate", context=firefox.tab, url=server.url, wait="complete")
    box = firefox.wait_for("board.querySelector('[data-handle=x]')?.getBoundingClientRect()")
    caption = "board.querySelector('.caption').textContent"
    opening = json.dumps(firefox.wait_for(caption))
    x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
    firefox.mouse(
        {"type": "pointerMove", "x": x, "y": y},
        {"type": "pointerDown", "button": 0},
        {"type": "pointerMove", "x": x + 250, "y": y, "duration": 200},
    )
    assert firefox.wait_for(f"{caption} !== {opening} && location.search") == "?v=1"
    firefox.mouse({"type": "pointerUp", "button": 0})
    link = firefox.wait_for("location.search.includes('x=') && location.search")
    across, up = map(float, link.partition("x=")[2].split(","))
    assert (across > 1, up) == (True, pytest.approx(2.5, abs=0.03))
