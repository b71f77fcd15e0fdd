"""Time the app in Chromium, beside a stock Streamlit page: python benchmarks/app_speed.py"""

import json
import math
import os
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright
from websockets.sync.client import connect

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "support"))
from app import Board, Server, free_port, launch

DRAG_SECONDS, MOUSE_RATE = 3, 125
DEBUGGING_PORT = free_port()
STOCK = [sys.executable, "-m", "streamlit", "run", str(Path(__file__).with_name("stock_app.py"))]
STOCK += ["--server.headless=true", "--server.address=127.0.0.1"]
STOCK += ["--browser.gatherUsageStats=false", "--logger.level=error", "--server.port"]
DRAGS = {
    "Plane, x": ("/", "x"),
    "Plane, a vector": ("/", "r2"),
    "Plane, every layer": ("/?contours=1&orbitopes=1&contest=1", "x"),
    "Signal, λ": ("/signal", "lambda"),
    "Signal, a point in three families": ("/signal?source=coal&view=families", "point"),
    "Signal, Poisson trend filter": ("/signal?source=coal&penalty=linear&family=poisson", "lambda"),
    "Signal, λ on 100,000 points": ("/signal?source=blocks&size=100000", "lambda"),
    "Signal, λ on 1,000,000 points": ("/signal?source=blocks&size=1000000", "lambda"),
    "Robin Hood": ("/groups", "bar2"),
    "3D, turning": ("/groups?board=space", "camera"),
    "Coxeter, n": ("/groups?board=coxeter", "n"),
    "Graph, λ": ("/graphs", "lambda"),
    "Graph, 100 counties": ("/graphs?example=sids&family=poisson", "lambda"),
    "Image, 64 × 64": ("/graphs?board=image", "lambda"),
    "Table, a cell": ("/graphs?board=table", "value"),
    "Lecture, orbitopes": ("/lecture?scene=7", "x"),
}
# Each frame notes whether the picture has changed, and how long ago the last input came.
WATCH = """([host, signature]) => {
    const read = new Function("host", `return ${signature}`);
    const watch = (window.watch = { frames: 0, pictures: 0, delays: [] });
    let [last, input] = [read(host), 0];
    for (const type of ["pointermove", "pointerup"]) {
        addEventListener(type, (event) => (input = event.timeStamp), true);
    }
    (function frame() {
        watch.frames++;
        if (read(host) !== last) {
            last = read(host);
            watch.pictures++;
            watch.delays.push(performance.now() - input);
        }
        requestAnimationFrame(frame);
    })();
}"""


def new_page(browser):
    return browser.new_context(viewport={"width": 1280, "height": 720}).new_page()


def watch(board):
    board.page.wait_for_timeout(4000)  # Plotly loads after the first picture.
    board.page.evaluate(WATCH, [board.root.element_handle(), "host.dataset.frame"])


def delay_after(page, action):
    """Milliseconds from an input to the first frame that shows its effect."""
    page.evaluate("watch.delays = []")
    action()
    page.wait_for_function("watch.delays.length", polling=50, timeout=120_000)
    return page.evaluate("watch.delays[0]")


def rate_during(page, counter, action):
    before, began = page.evaluate(f"watch.{counter}"), time.perf_counter()
    action()
    return (page.evaluate(f"watch.{counter}") - before) / (time.perf_counter() - began)


def own_mouse(page):
    """A line straight to the page. Playwright's mouse waits for each move, as no real one does."""
    target = page.context.new_cdp_session(page).send("Target.getTargetInfo")["targetInfo"]
    address = f"ws://127.0.0.1:{DEBUGGING_PORT}/devtools/page/{target['targetId']}"
    return connect(address, proxy=None, max_queue=None)


def time_drag(board, handle):
    page, (x, y) = board.page, board.place(handle)
    watch(board)

    def move(turn):
        place = {"x": x + 40 * math.sin(turn), "y": y - 25 * (1 - math.cos(turn))}
        event = {"type": "mouseMoved", "button": "left", "buttons": 1, **place}
        mouse.send(json.dumps({"id": 0, "method": "Input.dispatchMouseEvent", "params": event}))

    def circle():
        began = time.perf_counter()
        while (elapsed := time.perf_counter() - began) < DRAG_SECONDS:
            move(4 * elapsed)
            time.sleep(1 / MOUSE_RATE)

    page.mouse.move(x, y)
    page.mouse.down()
    with own_mouse(page) as mouse:
        delays = [delay_after(page, lambda turn=turn: move(turn)) for turn in range(1, 30, 2)]
        return median(delays), rate_during(page, "pictures", circle)


def time_stock_slider(page):
    page.locator(".js-line").wait_for()
    page.wait_for_timeout(1500)
    page.evaluate(WATCH, [None, 'document.querySelector(".js-line")?.getAttribute("d")'])
    box, delays = page.get_by_test_id("stSlider").bounding_box(), []
    for share in range(1, 10):
        page.mouse.move(box["x"] + box["width"] * share / 10.5, box["y"] + 0.72 * box["height"])
        page.mouse.down()
        delays.append(delay_after(page, page.mouse.up))
        page.wait_for_timeout(300)
    return median(delays)


def drags(browser, server):
    print("| Drag | Pointer to picture, ms | Pictures a second |\n|---|---|---|")
    with Server(command=STOCK, cwd=tempfile.gettempdir()) as stock:
        page = new_page(browser)
        page.goto(stock.url)
        print(f"| Stock slider and chart | {time_stock_slider(page):.0f}, after release | 0 |")
        page.close()
    for name, (path, handle) in DRAGS.items():
        board = Board(new_page(browser), server.url + path)
        print("| {} | {:.0f} | {:.0f} |".format(name, *time_drag(board, handle)), flush=True)
        board.page.close()


def other_actions(browser, server):
    print("\n| Action | Measured |\n|---|---|")
    for name, path in {"Plane": "/", "Signal": "/signal?view=descent"}.items():
        board = Board(new_page(browser), server.url + path)
        watch(board)
        board.press("Play")
        rate = rate_during(board.page, "frames", lambda: time.sleep(3))
        print(f"| Playback on the {name} | {rate:.0f} frames a second |")
        board.page.close()

    board = Board(page := new_page(browser), server.url)
    page.get_by_text("Layers and order").click()
    watch(board)
    delays = []
    for _ in range(7):
        delays.append(delay_after(page, page.get_by_text("Orbitopes", exact=True).click))
        page.wait_for_timeout(700)
    print(f"| A widget to its picture | {median(delays):.0f} ms |")

    delays = []
    for link, name in [("Signal", "signal"), ("Graphs", "graph"), ("Plane", "plane")] * 3:
        page.wait_for_timeout(700)
        began = time.perf_counter()
        page.get_by_role("link", name=link, exact=True).click()
        page.locator(f"[data-board={name}] .picture > svg").wait_for()
        delays.append(time.perf_counter() - began)
    print(f"| Changing page | {1000 * median(delays):.0f} ms |")
    page.close()

    board = Board(page := new_page(browser), f"{server.url}/lecture")
    delays = []
    for _ in range(30):
        began = time.perf_counter()
        board.after(lambda: page.keyboard.press("PageDown"))
        delays.append(1000 * (time.perf_counter() - began))
    print(f"| A press of the clicker | {median(delays):.0f} ms; at worst {max(delays):.0f} |")
    page.close()


def first_picture(browser, server, path, selector):
    page, began = new_page(browser), time.perf_counter()
    with server:
        page.goto(server.url + path)
        page.locator(selector).wait_for(timeout=120_000)
        seconds = time.perf_counter() - began
    page.close()
    return seconds


def starts(browser):
    print("\n| Command to first picture | Warm, s | Cold, s |\n|---|---|---|")
    stock = Server(command=STOCK, cwd=tempfile.gettempdir())
    warm = median(first_picture(browser, stock, "/", ".js-line") for _ in range(3))
    print(f"| Stock slider and chart | {warm:.1f} | |")
    for path in ("/", "/signal", "/graphs"):
        warm = median(first_picture(browser, Server(), path, ".picture > svg") for _ in range(3))
        with tempfile.TemporaryDirectory() as empty:
            server = Server(env=os.environ | {"NUMBA_CACHE_DIR": empty})
            cold = first_picture(browser, server, path, ".picture > svg")
        print(f"| `{path}` | {warm:.1f} | {cold:.1f} |", flush=True)


if __name__ == "__main__":
    from explorer.hosts.server import warm_up

    warm_up.compile_kernels()
    with sync_playwright() as playwright:
        chromium = launch(playwright, f"--remote-debugging-port={DEBUGGING_PORT}")
        with Server() as running:
            drags(chromium, running)
            other_actions(chromium, running)
        starts(chromium)
