from app import Board
from playwright.sync_api import expect


def enter(board, label, text):
    box = board.page.get_by_role("textbox", name=label)
    box.fill(text)
    board.after(lambda: box.press("Enter"))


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


def test_the_3d_angle_is_in_the_link_and_outlasts_a_change_a_reload_and_an_export(visit):
    board = visit("/groups?board=space")

    def exported():
        with board.page.expect_download() as download:
            board.share("Save as SVG")
        return download.value.path().read_text(encoding="utf-8")

    opening = exported()
    board.stroke((400, 300), (480, 320), (560, 340))
    angle, turned = board.link["camera"], exported()
    assert turned != opening
    board.choose("Base", "H₃, the icosahedron")
    board.press("Undo")
    board.page.reload()
    assert Board(board.page).link["camera"] == angle
    assert exported() == turned
    board.press("Step forward")
    expect(board.root.get_by_text("Step 1:").first).to_be_visible()


def test_the_penalty_that_a_named_group_replaced_can_be_chosen_again(visit):
    board = visit("/groups?board=coxeter&named=e8")
    board.choose("Penalty", "Sparse fused lasso")
    assert "named" not in board.link
