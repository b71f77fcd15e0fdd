import pytest
from app import Board
from playwright.sync_api import expect

CAMERA = "plot => plot._fullLayout.scene._scene.getCamera().eye"


def enter(board, label, text):
    box = board.page.get_by_role("textbox", name=label)
    box.fill(text)
    board.after(lambda: box.press("Enter"))


def wait_for_only(chart, words):
    """Streamlit shows the old chart for a moment beside the new one."""
    expect(chart).to_contain_text([words])
    expect(chart).to_have_count(1)


def test_dragging_a_bar_changes_the_fit_and_more_bars_show_lorenz_curves(visit):
    board = visit("/groups")
    board.drag("bar3", (3, 2))
    assert board.link["values"] == "1,3,2"
    expect(board.page.get_by_role("textbox", name="Heights")).to_have_value("1, 3, 2")
    enter(board, "Heights", "5 0 1 8")
    expect(board.caption).to_contain_text("Lorenz curve")


def test_choosing_a_cell_shows_its_evidence(visit):
    board = visit("/groups?board=verdicts")
    board.press("Trend filter, linear, Poisson: fails")
    expect(board.caption).to_contain_text("miss the true ones")


def test_a_named_group_survives_a_reload(visit):
    board = visit("/groups")
    board.page.get_by_role("radio", name="Coxeter").click()
    expect(board.root).to_have_attribute("data-board", "coxeter")
    board.settle()
    enter(board, "Or a group", "E8")
    board.page.reload()
    expect(Board(board.page).root).to_contain_text("696,729,600")


@pytest.mark.parametrize("size", [(1280, 720), (390, 800)])
def test_the_chart_covers_the_flat_picture_and_no_more(visit, size):
    board = visit("/groups?board=space", viewport={"width": size[0], "height": size[1]})
    chart = board.page.locator(".js-plotly-plot")
    expect(chart.locator(".slider-container")).to_be_visible()
    picture = board.root.locator(".picture").bounding_box()
    assert chart.bounding_box() == pytest.approx(picture, abs=4)


def test_the_camera_keeps_its_place_through_play_a_change_and_its_undo(visit):
    board = visit("/groups?board=space")
    page, chart = board.page, board.page.locator(".js-plotly-plot")
    wait_for_only(chart, "order 48")
    opening = chart.evaluate(CAMERA)
    board.stroke((400, 300), (480, 320), (560, 340))
    chart.get_by_text("Play").click(force=True)
    step = "k => document.querySelector('.js-plotly-plot')._fullLayout.sliders[0].active === k"
    page.wait_for_function(step, arg=1)
    page.wait_for_function(step, arg=4)
    turned = chart.evaluate(CAMERA)
    assert turned != pytest.approx(opening, abs=0.1)

    board.choose("Base", "H₃, the icosahedron")
    wait_for_only(chart, "order 120")
    board.press("Undo")
    wait_for_only(chart, "order 48")
    assert chart.evaluate(CAMERA) == pytest.approx(turned, abs=0.02)
