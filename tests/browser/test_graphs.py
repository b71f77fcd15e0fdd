import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect


def click(board, pixel):
    board.page.mouse.click(*pixel)
    board.settle()


def upload(board, button, *contents):
    board.open_dialog(button)
    dialog = board.page.get_by_role("dialog")
    for index, content in enumerate(contents):
        file = {"name": "data.csv", "mimeType": "text/csv", "buffer": content}
        dialog.locator("input[type=file]").nth(index).set_input_files(file)
    return dialog


def accept(board, dialog):
    board.after(dialog.get_by_role("button", name="Fit these data").click)


def test_building_a_graph_changes_its_group(visit):
    board = visit("/graphs?nodes=10,50,5&edges=")
    expect(board.root).to_contain_text("Group trivial")
    for place in ((35, 85), (65, 85), (90, 50)):
        click(board, board.pixel("paper", place))
    click(board, board.place("node1"))
    click(board, board.place("node2"))
    expect(board.root).to_contain_text("Group S₂")
    board.stroke(board.place("node3"), board.place("node4"))
    expect(board.root).to_contain_text("Group S₂²")
    for node in ("node2", "node3"):
        board.handle(node).press("Enter")
    expect(board.root).to_contain_text("Group S₄")
    board.press("Cut the edge A to B")
    expect(board.root).to_contain_text("Group S₃")
    board.press("Undo")
    expect(board.root).to_contain_text("Group S₄")


def test_dragging_lambda_fuses_nodes_and_a_value_parts_them(visit):
    board = visit("/graphs")
    board.drag("lambda", (1.9, 0.5))
    expect(board.caption).to_contain_text("1 piece on 9 nodes")
    board.drag("lambda", (0.3, 0.5))
    expect(board.caption).to_contain_text("3 pieces")
    board.drag("value1", (0, 14))
    assert board.link["nodes"].startswith("0,50,14;")


def test_an_uploaded_graph_is_refused_or_fitted(visit):
    board = visit("/graphs")
    dialog = upload(board, "Own data", b"name,value\na,0\nb,3\nc,7\n", b"from,to\na,z\n")
    expect(dialog).to_contain_text("not in the table of nodes")
    edges = {"name": "edges.csv", "mimeType": "text/csv", "buffer": b"from,to\na,b\n"}
    dialog.locator("input[type=file]").nth(1).set_input_files(edges)
    expect(dialog).to_contain_text("No edge reaches 1 node")
    accept(board, dialog)
    expect(board.caption).to_contain_text("on 3 nodes")


def test_painting_and_changing_the_noise(visit):
    board = visit("/graphs?board=image&picture=blank")
    board.stroke(*(board.pixel("picture", at) for at in ((0.2, 0.2), (0.8, 0.8))))
    assert "e" in board.link["paint"]
    board.choose("Noise", "Photon counts")
    expect(board.caption).to_contain_text("Poisson generator unchanged")
    board.page.get_by_text("Take away").click()
    with board.page.expect_download() as download:
        board.page.get_by_role("button", name="Fit as PNG").click()
    assert Image.open(download.value.path()).size == (64, 64)


@pytest.mark.parametrize("sound", [True, False])
def test_an_uploaded_image_is_scaled_down_or_refused(visit, sound):
    board, file = visit("/graphs?board=image"), io.BytesIO()
    Image.linear_gradient("L").resize((1200, 600)).save(file, "PNG")
    dialog = upload(board, "Own image", file.getvalue() if sound else b"no image")
    expect(dialog).to_contain_text("scaled it down to 512 × 256" if sound else "not an image")
    if sound:
        accept(board, dialog)
        expect(board.caption).to_contain_text("64 × 32 pixels")
    else:
        dialog.get_by_role("button", name="Close").click()
    board.choose("Noise", "Binary")
    expect(dialog).to_be_hidden()


def test_choosing_and_dragging_cells(visit):
    board = visit("/graphs?board=table&example=corner&cell=0,0")
    click(board, board.pixel("estimate", (1.5, 0.5)))
    board.press(re.compile("^Mid-point"))
    expect(board.caption).to_contain_text("gets 7.5")
    board.stroke(board.pixel("data", (1.5, 1.5)), board.pixel("data", (1.5, 2.25)))
    assert board.link["edits"] == "1,1,9,1"
    board.handle("value").press("ArrowRight")
    board.settle()
    assert board.link["edits"] == "1,1,10,1"
    expect(board.page.get_by_test_id("stPlotlyChart")).to_be_visible()


def test_an_uploaded_table_is_fitted(visit):
    board = visit("/graphs?board=table")
    dialog = upload(board, "Own data", b"dose,age,cases,trials\n1,1,3,4\n2,1,1,4\n2,2,4,4\n")
    expect(dialog).to_contain_text("with 1 empty cell")
    accept(board, dialog)
    expect(board.caption).to_contain_text("gets 0.5, the weighted mean of the 2 values")


def test_a_family_that_an_edit_leaves_with_no_fit_is_marked_and_is_no_error(visit):
    board = visit("/graphs?board=table&example=esoph&family=binomial")
    value = board.page.get_by_label("Cell’s value")
    family = board.page.get_by_role("combobox", name="Family")
    value.fill("2")
    board.after(lambda: value.press("Enter"))
    expect(family).to_have_value("Binomial (no fit)")
    board.press("Undo")
    expect(family).to_have_value("Binomial")
    board.rest()
    expect(board.page.get_by_role("alert")).to_have_count(0)
