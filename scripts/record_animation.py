"""Record the README's animation from the real app: python scripts/record_animation.py"""

import io
import sys
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "support"))
from app import ROOT, Board, Server, launch

SIZE = {"width": 860, "height": 480}
FRAME_MS, PAUSE_MS = 60, 900


def photograph(board):
    return Image.open(io.BytesIO(board.page.screenshot())).convert("RGB")


def drag(board, handle, points):
    mouse = board.page.mouse
    mouse.move(*board.place(handle))
    mouse.down()
    for point in points:
        frame = board.frame
        mouse.move(*board.pixel(handle, point))
        board.root.and_(board.page.locator(f':not([data-frame="{frame}"])')).wait_for()
        yield photograph(board), FRAME_MS
    mouse.up()
    board.settle()
    yield photograph(board), PAUSE_MS


def scenes(page, url):
    plane = Board(page, f"{url}/?bare=1")
    yield photograph(plane), PAUSE_MS
    yield from drag(plane, "x", np.linspace((-0.5, 2.5), (-2.2, 2.7), 10)[1:])
    turns = np.radians([50, 55, 60, 54, 48, 42, 36, 36.5])
    yield from drag(plane, "r2", np.column_stack([np.cos(turns), np.sin(turns)]))
    for step in np.arange(0, 3, 0.1):
        plane.root.locator("input[type=range]").evaluate(
            "(input, step) => { input.value = step; input.oninput(); }", step
        )
        yield photograph(plane), 2 * FRAME_MS
    signal = Board(page, f"{url}/signal?source=coal&family=poisson&view=families&lam=1&bare=1")
    yield from drag(signal, "lambda", [(place, 0.5) for place in np.linspace(0.05, 1.3, 22)])


if __name__ == "__main__":
    with Server() as server, sync_playwright() as playwright:
        page = launch(playwright).new_context(viewport=SIZE).new_page()
        frames, durations = zip(*scenes(page, server.url), strict=True)
    frames[0].save(
        ROOT / "docs" / "animation.gif",
        save_all=True,
        append_images=frames[1:],
        duration=durations,
        loop=0,
        optimize=True,
    )
