from xml.etree import ElementTree

import pytest
from app import PHONE, Board
from PIL import Image
from playwright.sync_api import expect


@pytest.fixture
def plane(visit):
    return visit("/")


def test_it_opens_whole_with_eight_chambers_and_five_steps(plane):
    expect(plane.root).to_contain_text("8 chambers")
    expect(plane.caption).to_contain_text("5 steps, 1 stopped short")
    box = plane.root.bounding_box()
    assert box["y"] + box["height"] <= 720
    expect(plane.page.locator(".js-plotly-plot")).to_be_visible()


def test_a_vector_is_drawn_turned_and_deleted(plane):
    plane.drag("origin", (-1, 1.72))
    assert plane.link["vectors"].split(";")[2].startswith("120,")
    expect(plane.root).to_contain_text("24 chambers")
    plane.drag("r3", (0.01, 1))
    assert plane.link["vectors"].split(";")[2].startswith("90,")
    plane.page.keyboard.press("Delete")
    plane.settle()
    assert plane.link == {"v": "1"}


def test_the_picture_follows_while_the_pointer_is_down(plane):
    before = plane.caption.inner_text()
    plane.page.mouse.move(*plane.place("x"))
    plane.page.mouse.down()
    plane.page.mouse.move(*plane.pixel("x", (3, 3)))
    expect(plane.caption).not_to_have_text(before)
    assert "x" not in plane.link


def test_a_reload_gives_the_same_picture_and_a_drag_adds_no_history(plane):
    entries = plane.page.evaluate("history.length")
    plane.drag("x", (2, 3))
    caption, link = plane.caption.inner_text(), plane.link
    assert plane.page.evaluate("history.length") == entries
    plane.page.reload()
    again = Board(plane.page)
    assert (again.caption.inner_text(), again.link) == (caption, link)


def test_undo_redo_and_reset_go_by_gestures(plane):
    plane.drag("x", (2, 3))
    first = plane.link
    plane.drag("r2", (0.5, 0.87))
    second = plane.link
    plane.press("Undo")
    assert plane.link == first
    plane.press("Redo")
    assert plane.link == second
    plane.press("Reset")
    assert plane.link == {"v": "1"}
    plane.page.keyboard.press("Control+z")
    plane.settle()
    assert plane.link == second


def test_playback_plays_steps_and_scrubs(plane):
    counter, summary = plane.root.locator("output"), plane.root.get_by_text("Step 3:").first
    plane.root.get_by_label("Step", exact=True).fill("2.5")
    expect(summary).to_be_visible()
    plane.press("Step back")
    expect(counter).to_have_text("2 / 5")
    plane.root.get_by_label("Speed").select_option("5")
    plane.press("Step forward")
    expect(counter).to_have_text("3 / 5")
    expect(summary).to_be_hidden()
    plane.press("Play")
    expect(counter).to_have_text("5 / 5")


def test_handles_move_by_keyboard(plane):
    plane.handle("x").focus()
    for key in ("ArrowRight", "ArrowRight", "Shift+ArrowUp"):
        plane.page.keyboard.press(key)
    plane.settle()
    assert plane.link["x"] == "-0.3,3"
    expect(plane.handle("x")).to_be_focused()


def test_handles_move_by_touch_on_a_phone(visit):
    plane = visit("/", **PHONE)
    plane.touch(plane.place("x"), plane.pixel("x", (2, 1)))
    assert [float(part) for part in plane.link["x"].split(",")] == pytest.approx([2, 1], abs=0.1)
    assert plane.page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_widget_and_a_drag_never_undo_each_other(plane):
    plane.page.get_by_text("Layers and order").click()
    for turn in range(4):
        plane.page.get_by_text("Contours of the penalty").click()
        plane.drag("x", (turn - 1, 3))
        wanted = "contours=1" if turn % 2 == 0 else None
        plane.page.wait_for_function(
            "wanted => (location.search.match(/contours=1/)?.[0] ?? null) === wanted", arg=wanted
        )
        assert float(plane.link["x"].split(",")[0]) == pytest.approx(turn - 1, abs=0.05)


def test_a_typed_angle_turns_a_vector_and_a_mistake_keeps_the_work(plane):
    plane.page.get_by_text("Base vectors", exact=True).click()
    angle = plane.page.get_by_label("Angle of r₂, in degrees")
    angle.fill("36")
    plane.after(lambda: angle.press("Enter"))
    expect(plane.root).to_contain_text("10 chambers")
    angle.fill("north")
    angle.press("Enter")
    expect(plane.page.get_by_role("alert")).to_contain_text("“Angle of r₂” must be a number")
    expect(angle).to_have_value("north")
    expect(plane.root).to_contain_text("10 chambers")


def test_a_broken_link_keeps_its_sound_part(visit):
    plane = visit("/?v=1&x=1,3&vectors=<b>")
    expect(plane.message).to_contain_text("Part of this link was left out")
    assert plane.link == {"v": "1", "x": "1,3"}


def test_the_work_is_there_after_a_visit_to_another_page(plane):
    plane.drag("x", (2, 3))
    link, sockets = plane.link, []
    plane.page.on("websocket", lambda socket: sockets.append(socket))
    for page in ("Signal", "Plane"):
        plane.page.get_by_role("link", name=page, exact=True).click()
        expect(plane.root).to_have_attribute("data-board", page.lower())
        Board(plane.page)
    assert plane.link == link
    assert [socket.is_closed() for socket in sockets] == [True, False]


def test_pictures_are_saved_for_slides(plane, new_page):
    files = {}
    for label in ("Save as SVG", "Save as PNG", "Save animation"):
        with plane.page.expect_download() as download:
            plane.share(label)
        files[label] = download.value.path()
    assert ElementTree.parse(files["Save as SVG"]).getroot().tag.endswith("svg")
    assert len(Image.open(files["Save as PNG"]).getcolors(2**24)) > 100
    alone = new_page()
    alone.set_content(files["Save animation"].read_text(encoding="utf-8"))
    expect(alone.get_by_text("Step 2:").first).to_be_visible()


def test_a_qr_code_is_shown_and_a_bare_link_has_no_controls(plane, visit):
    plane.share("Show QR code")
    expect(plane.root.locator("dialog svg")).to_be_visible()
    bare = visit("/?v=1&bare=1")
    expect(bare.page.get_by_role("link", name="Signal")).to_be_hidden()
    expect(bare.root.get_by_role("button", name="Undo")).to_be_hidden()
    bare.drag("x", (2, 3))
    assert bare.link.keys() == {"v", "x", "bare"}


def test_a_pick_moves_the_picture_after_a_step_back_and_none_counts_after_arrival(visit):
    plane = visit("/?order=picked&picks=2,1")
    counter = plane.root.locator("output")
    plane.press("Step back")
    plane.press("Step along r₂")
    expect(counter).to_have_text("3 / 3")
    for vector in "₁₂₁₂₁":
        plane.press(f"Step along r{vector}")
    expect(plane.message).to_contain_text("has arrived")
    assert plane.link["picks"] == "2,1,2,1"
    expect(counter).to_have_text("4 / 4")


def test_a_click_on_a_handle_changes_nothing(visit):
    plane = visit("/?orbitopes=1&x=1.234,2.5")
    opening = plane.link
    for name in ("start", "x", "upper1", "r2"):
        x, y = plane.place(name)
        plane.stroke((x, y), (x + 1, y + 1))
    assert (plane.link, plane.message.inner_text()) == (opening, "")
