import io

import pandas as pd
from app import Board, Server
from playwright.sync_api import expect

HEAVY = "/signal?source=kink&penalty=linear&lam=1e6&size="


def test_a_slow_change_shows_its_progress_and_can_be_cancelled(visit):
    signal = visit(f"{HEAVY}100")
    opening, points = signal.link, signal.page.get_by_label("Points")
    points.fill("1000000")
    points.press("Enter")
    expect(signal.root.locator(".busy")).to_contain_text("Fitting 1,000,000 values")
    signal.press("Cancel")
    signal.rest()
    assert signal.link == opening
    expect(signal.page.get_by_label("Points")).to_have_value("100")


def test_a_slow_link_gives_way_to_the_next_change(new_page, server):
    page = new_page()
    page.goto(f"{server.url}{HEAVY}999999")
    busy = page.locator(".busy")
    expect(busy).to_contain_text("Fitting 999,999 values")
    busy.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Try again").click()
    expect(busy).to_contain_text("Fitting 999,999 values")
    page.get_by_label("Points").fill("50")
    page.get_by_label("Points").press("Enter")
    expect(page.locator(".caption")).to_contain_text("The fit has 0 knots")
    assert page.locator("[data-board]").get_attribute("data-frame") == "2"


def test_a_slow_chart_can_be_cancelled(visit):
    signal = visit("/signal?source=kink&penalty=cubic&size=20000")
    signal.page.get_by_role("radio", name="Cross-validation").click()
    expect(signal.page.get_by_text("Fitting at 36 values of λ")).to_be_in_viewport()
    expect(signal.page.get_by_role("combobox", name="Family")).to_have_count(1)
    signal.page.get_by_role("button", name="Cancel").click()
    expect(signal.page.get_by_text("Cancelled.")).to_be_visible()
    signal.rest()


def long_table(rows):
    return ("t,cases,total,temp\n" + "".join(f"{t},{t % 7},9,0.5\n" for t in range(rows))).encode()


def give(signal, content):
    signal.open_dialog("Own data")
    file = {"name": "long", "mimeType": "application/octet-stream", "buffer": content}
    signal.page.locator("input[type=file]").set_input_files(file)
    return signal.page.get_by_role("dialog")


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()


def test_chosen_columns_outlast_a_slow_reading(visit):
    signal = visit("/signal")
    dialog = give(signal, long_table(400_000))
    fit = dialog.get_by_role("button", name="Fit these data")
    expect(fit).to_be_visible()
    choose(signal.page, "Values", "temp")
    expect(dialog.get_by_role("checkbox")).not_to_be_checked()
    choose(signal.page, "Decimal mark", "1.5")
    expect(dialog).to_contain_text("Reading the table")
    expect(dialog).not_to_contain_text("Reading the table")
    fit.click()
    expect(signal.caption).to_contain_text("The fit is flat, at 0.5.")


def test_a_slow_sheet_can_be_chosen(visit):
    book = io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        for name, rows in {"Short": 5, "Long": 60_000}.items():
            pd.DataFrame({"level": range(rows)}).to_excel(writer, sheet_name=name, index=False)
    signal = visit("/signal")
    dialog = give(signal, book.getvalue())
    expect(dialog).to_contain_text("Read 5 rows")
    choose(signal.page, "Sheet", "Long")
    expect(dialog).to_contain_text("60,000 rows, 0 of them missing")


def test_a_draft_with_the_largest_signal_outlasts_the_server(new_page):
    with Server() as server:
        signal = Board(new_page(), f"{server.url}/signal")
        signal.upload("long.csv", long_table(1_000_000))
        signal.add_scene("Long")
        context = signal.page.context
        signal.page.close()
        server.stop()
        server.start()
        plane = Board(context.new_page(), server.url)
        plane.open_dialog("Add to a lesson")
        expect(plane.page.get_by_text("1. Long", exact=True)).to_be_visible(timeout=120_000)
