"""Exported pictures, as other programs draw them."""

import io
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from app import program
from PIL import Image

from explorer.boards.core.board import Viewport
from explorer.drawing.palette import colours
from explorer.exports.figures import animation, still
from explorer.hosts.exchange import NAMES, board_named

VIEW = Viewport(600, 400)
SVG_1_1 = set(
    """version viewBox width height x y x1 x2 y1 y2 cx cy r rx d dx fill fill-opacity fill-rule
    stroke stroke-width stroke-opacity stroke-dasharray stroke-linecap
    stroke-linejoin opacity visibility font-family font-size font-weight text-anchor
    preserveAspectRatio shape-rendering image-rendering {http://www.w3.org/1999/xlink}href""".split()  # noqa: SIM905
)


def with_cairosvg(svg, _):
    program("rsvg-convert")  # CairoSVG needs the Cairo library, which comes with it.
    import cairosvg

    return cairosvg.svg2png(svg.encode())


def with_rsvg(svg, _):
    return subprocess.check_output([program("rsvg-convert")], input=svg.encode())


def with_libreoffice(svg, folder):
    (folder / "picture.svg").write_text(svg, encoding="utf-8")
    options = [f"-env:UserInstallation={folder.as_uri()}/profile", "--headless", "--convert-to"]
    subprocess.run([program("soffice"), *options, "png", "picture.svg"], cwd=folder, check=True)
    return (folder / "picture.png").read_bytes()


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB")).astype(int)


def exported(name, step=None, **fields):
    board = board_named(name)
    return still(board, board.state(**fields), VIEW, step)


@pytest.mark.parametrize("step", [None, 0, 1.5])
@pytest.mark.parametrize("name", NAMES)
def test_a_still_holds_only_svg_1_1(name, step):
    svg = ElementTree.fromstring(exported(name, step))
    assert {attribute for element in svg.iter() for attribute in element.attrib} <= SVG_1_1


@pytest.mark.parametrize("render", [with_cairosvg, with_rsvg, with_libreoffice])
def test_labels_show_through_their_halos_and_cells_keep_their_edges(render, tmp_path):
    def amount(colour, area):
        wanted = list(bytes.fromhex(colours(dark=False)[colour][1:]))
        return (abs(area - wanted).max(axis=2) < 40).sum()

    ended, begun = (pixels(render(exported("plane", step), tmp_path)) for step in (None, 0))
    assert amount("ink", ended[5:30, :200]) > 100
    assert amount("path", begun[110:175, 200:330]) < amount("path", ended[110:175, 200:330]) / 4
    assert amount("data", pixels(render(exported("signal"), tmp_path))[:22]) > 100

    svg = exported("table", example="corner")
    cells = next(e for e in ElementTree.fromstring(svg).iter() if e.tag.endswith("image"))
    left, top, width, height = (round(float(cells.get(k))) for k in ("x", "y", "width", "height"))
    row = pixels(render(svg, tmp_path))[top + height // 8, left + 15 : left + width - 15]
    assert (abs(np.diff(row, axis=0)).max(axis=1) > 0).sum() < 40


@pytest.mark.parametrize("step", [0, 0.3, 1, 1.75, 2.5])
@pytest.mark.parametrize("name", ["plane", "robin_hood", "graph", "space"])
def test_a_paused_still_is_what_a_browser_shows_at_that_step(new_page, name, step):
    board, page = board_named(name), new_page(viewport={"width": 620, "height": 420})
    page.set_content(exported(name, step))
    frozen = pixels(page.screenshot())
    # Set before the first paint, since a partial repaint smooths edges a little differently.
    clock = f"""<script>for (const svg of document.querySelectorAll("svg")) {{
        svg.pauseAnimations();
        svg.setCurrentTime({2 * step + 0.0001});
    }}</script>"""
    page.set_content(animation(board, board.state(), VIEW) + clock)
    assert abs(pixels(page.screenshot()) - frozen).max() < 40
