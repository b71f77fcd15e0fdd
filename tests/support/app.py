"""The real server and a real browser, for tests and benchmarks."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


def program(*names):
    """The first of these on PATH. Without one a test is skipped, except in CI."""
    for path in filter(None, map(shutil.which, names)):
        return path
    refuse = pytest.fail if os.environ.get("CI") else pytest.skip
    return refuse(f"This needs `{names[0]}` on PATH")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """`command` ends with the option that takes the port."""

    def __init__(self, *options, command=None, base="", cwd=ROOT, env=None):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}{base}"
        own = [sys.executable, "-m", "explorer", "--no-browser", *options, "--port"]
        self._launch = {"args": [*(command or own), str(self.port)], "cwd": cwd, "env": env}

    def start(self):
        self.process = subprocess.Popen(**self._launch, stdout=subprocess.DEVNULL)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _ in range(3000):
            try:
                direct.open(f"{self.url}/_stcore/health", timeout=5).close()
                return self
            except OSError:
                if self.process.poll() is not None:
                    break
                time.sleep(0.02)
        self.stop()
        raise RuntimeError("The server did not start")

    def stop(self, *_):
        self.process.terminate()
        self.process.wait(30)

    __enter__, __exit__ = start, stop


def launch(playwright, *options):
    return playwright.chromium.launch(
        executable_path=program("chromium", "chromium-browser"), args=[*QUIET, *options]
    )


class Board:
    """The board on a page, driven as a user would."""

    def __init__(self, page, url=None):
        self.page = page
        if url:
            page.goto(url)
        self.root = page.locator("[data-board]").first
        self.caption = self.root.locator(".caption")
        self.message = self.root.locator(".message")
        expect(self.root).to_have_attribute("data-frame", re.compile("^[1-9]"), timeout=120_000)
        self.settle()

    @property
    def frame(self):
        return int(self.root.get_attribute("data-frame"))

    @property
    def link(self):
        address = urlsplit(self.page.evaluate("location.href"))
        query = f"{address.query}&{address.fragment}" if address.fragment else address.query
        return {name: values[0] for name, values in parse_qs(query, True).items()}

    def settle(self):
        expect(self.root).to_have_attribute("aria-busy", "false", timeout=120_000)

    def rest(self):
        """Wait out the rerun that follows a commit, after which the widgets show the state."""
        self.settle()
        expect(self.root).to_have_attribute("data-committed", "true", timeout=120_000)
        app = self.page.get_by_test_id("stApp")
        expect(app).to_have_attribute("data-test-script-state", "notRunning", timeout=120_000)

    def open_dialog(self, label):
        self.rest()
        self.page.get_by_role("button", name=label).click()

    def handle(self, name):
        return self.root.locator(f'[data-handle="{name}"]').first

    def place(self, name):
        """The centre of a handle, on the screen."""
        return self.root.evaluate(
            """(root, name) => {
                const box = root.querySelector(`[data-handle="${name}"]`).getBoundingClientRect();
                return [box.x + box.width / 2, box.y + box.height / 2];
            }""",
            name,
        )

    def pixel(self, name, point):
        """Where a point of the axes of a handle or surface is, on the screen."""
        return self.root.evaluate(
            """(root, [name, [x, y]]) => {
                const element = root.querySelector(
                    `[data-handle="${name}"], [data-surface="${name}"], [data-hover="${name}"]`);
                const [left, top, width, height, x0, x1, y0, y1] =
                    element.dataset.axes.split(" ").map(Number);
                const at = new DOMPoint(
                    left + (x - x0) / (x1 - x0) * width, top + (y1 - y) / (y1 - y0) * height,
                ).matrixTransform(root.querySelector(".picture svg").getScreenCTM());
                return [at.x, at.y];
            }""",
            [name, list(point)],
        )

    def stroke(self, first, *rest):
        mouse = self.page.mouse
        mouse.move(*first)
        mouse.down()
        for pixel in rest:
            mouse.move(*pixel, steps=4)
        mouse.up()
        self.settle()

    def touch(self, first, *rest):
        """A finger's stroke."""
        screen = self.page.context.new_cdp_session(self.page)
        moves = [("touchMove", [pixel]) for pixel in rest]
        for kind, places in [("touchStart", [first]), *moves, ("touchEnd", [])]:
            points = [{"x": x, "y": y} for x, y in places]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        screen.detach()
        self.settle()

    def drag(self, name, point):
        """Take a handle to a point in its own coordinates."""
        at = self.pixel(name, map(float, self.handle(name).get_attribute("data-at").split()))
        grip, goal = self.place(name), self.pixel(name, point)
        self.stroke(grip, [g + h - a for g, h, a in zip(goal, grip, at, strict=True)])

    def press(self, label):
        self.root.get_by_role("button", name=label, exact=True).click()
        self.settle()

    def share(self, label):
        self.root.get_by_text("Share", exact=True).click()
        self.press(label)

    def after(self, action):
        """Use a Streamlit widget, and wait for the board to have answered."""
        before = self.page.evaluate("location.href")
        action()
        self.page.wait_for_function("before => location.href !== before", arg=before)
        self.settle()

    def upload(self, name, *contents):
        """Fit the files that the page's dialog asks for, with the columns that the app guesses."""
        self.open_dialog(re.compile("^Own (data|image)$"))
        for index, content in enumerate(contents):
            file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
            self.page.locator("input[type=file]").nth(index).set_input_files(file)
        frame = self.frame
        self.page.get_by_role("button", name="Fit these data").click()
        expect(self.root).not_to_have_attribute("data-frame", str(frame))
        expect(self.page.get_by_role("dialog")).to_be_hidden()
        self.rest()

    def add_scene(self, title, caption=""):
        """Leaves the dialog open."""
        if not self.page.get_by_role("dialog").count():
            self.open_dialog("Add to a lesson")
        self.page.get_by_label("Title", exact=True).fill(title)
        self.page.get_by_label("Caption").fill(caption)
        self.page.get_by_role("button", name="Add scene").click()
        expect(self.page.get_by_text(re.compile(rf"^\d\. {title}$"))).to_be_visible()

    def download(self, action):
        with self.page.expect_download() as download:
            action()
        return download.value.path()

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label).click()
        self.after(self.page.get_by_role("option", name=option, exact=True).click)
