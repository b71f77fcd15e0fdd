import io

import numpy as np
import pandas as pd
import pytest
from app import PHONE, Board
from playwright.sync_api import expect

import solver as sv

DAYS = pd.date_range("2024-01-13", periods=200)
VALUES = np.round(np.sin(np.arange(200) / 20) + np.random.default_rng(0).normal(size=200) / 4, 2)
CLEAN = pd.DataFrame({"date": DAYS, "level": VALUES})


def workbook():
    file = io.BytesIO()
    CLEAN.to_excel(file, index=False, startrow=2)
    return file.getvalue()


FILES = {
    "clean.csv": lambda: CLEAN.to_csv(index=False).encode(),
    "european.csv": lambda: (
        "Pegel Köln\n\n" + CLEAN.to_csv(index=False, sep=";", decimal=",", date_format="%d.%m.%Y")
    ).encode("cp1252"),
    "unicode.txt": lambda: CLEAN[::-1].to_csv(index=False, sep="\t").encode("utf-16"),
    "book.xlsx": workbook,
}


def exported(signal):
    signal.page.get_by_text("Check and take away").click()
    with signal.page.expect_download() as download:
        signal.page.get_by_role("button", name="Fit as CSV").click()
    return pd.read_csv(download.value.path())


def test_lambda_is_dragged_and_typed(visit):
    signal = visit("/signal")
    signal.drag("lambda", (3.3, 0.5))
    assert float(signal.link["lam"]) == pytest.approx(2000, rel=0.05)
    expect(signal.caption).to_contain_text("1 drop, after 1898")
    typed = signal.page.get_by_role("textbox", name="λ")
    expect(typed).to_have_value(signal.link["lam"])
    typed.fill("9000")
    signal.after(lambda: typed.press("Enter"))
    expect(signal.caption).to_contain_text("flat, at 919")


def test_a_new_family_needs_no_new_solve(visit):
    signal = visit("/signal")
    signal.choose("Data", "Coal disasters, yearly")
    signal.choose("Penalty", "Isotonic, falling")
    signal.choose("Family", "Gamma")
    expect(signal.root).to_contain_text("θ = −k / mean")
    expect(signal.root).to_contain_text("1 solve")
    signal.page.get_by_text("Check and take away").click()
    signal.page.get_by_role("button", name="Check against a direct solve").click()
    expect(signal.page.get_by_text("The means differ by at most")).to_be_visible()


def test_data_outside_a_familys_range_get_a_reason(visit):
    signal = visit("/signal?source=temperature&family=poisson")
    expect(signal.caption).to_contain_text("values must be 0 or more")


def test_sketching_and_hovering(visit):
    signal = visit("/signal?source=sketch&noise=poisson&family=poisson")
    signal.stroke(*(signal.pixel("points", point) for point in [(5, 8.2), (15, 8.2), (25, 0)]))
    assert "9,8;" in signal.link["edits"]
    signal.page.mouse.move(*signal.pixel("points", (10, 2)))
    expect(signal.root).to_contain_text("value 8")


def test_a_long_signal_zooms_and_pans(visit):
    signal = visit("/signal?source=blocks&size=100000")
    signal.stroke(signal.pixel("brush", (20_000, 2)), signal.pixel("brush", (30_000, 2)))
    signal.drag("window", (60_000, 2))
    assert [float(end) for end in signal.link["zoom"].split(",")] == pytest.approx(
        [55_000, 65_000], abs=300
    )


@pytest.mark.parametrize("chart", ["Path", "Cross-validation", "BIC"])
def test_a_click_on_a_chart_sets_lambda(visit, chart):
    signal = visit("/signal", viewport={"width": 1280, "height": 1000})
    signal.page.get_by_role("radio", name=chart).click()
    marker = signal.page.locator(".scatterlayer .point").nth(10)
    marker.scroll_into_view_if_needed()
    marker.hover(force=True)
    expect(signal.page.locator(".hovertext")).to_be_visible()
    signal.after(lambda: marker.click(force=True))
    assert float(signal.link["lam"]) < 500


@pytest.mark.parametrize("name", FILES)
def test_a_file_gives_the_same_fit_however_it_was_saved(visit, name):
    signal = visit("/signal")
    signal.upload(name, FILES[name]())
    table = exported(signal)
    expected = sv.fit(VALUES, sv.FusedLasso(float(signal.link["lam"]))).mean
    assert table["mean"].to_numpy() == pytest.approx(expected, abs=1e-12)
    assert (pd.to_datetime(table["date"]) == DAYS).all()


def test_an_upload_outlasts_a_reload_and_stays_with_its_user(visit):
    signal = visit("/signal")
    signal.upload("clean.csv", FILES["clean.csv"]())
    caption = signal.caption.inner_text()
    signal.page.reload()
    expect(Board(signal.page).caption).to_have_text(caption)
    expect(visit("/signal?source=own").caption).to_contain_text("does not hold this one")


def test_pasted_totals_are_divided_and_their_names_stay_text(visit):
    signal = visit("/signal")
    signal.open_dialog("Own data")
    cells = signal.page.get_by_label("Or paste cells")
    cells.fill("dose\t<i>cured</i>\ttrials\n1\t1\t10\n2\tNA\t10\n3\t6\t12\n4\t9\t10")
    cells.blur()
    expect(signal.page.get_by_text("4 rows, 1 of them missing")).to_be_visible()
    signal.after(signal.page.get_by_role("button", name="Fit these data").click)
    assert signal.link["values"] == "0.1,nan,0.5,0.9"
    expect(signal.root).to_contain_text("<i>cured</i> / trials")


def test_a_bad_file_gets_its_reason(visit):
    signal = visit("/signal")
    signal.open_dialog("Own data")
    file = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"t,y,w\n1,2,1\n2,3,-1\n"}
    signal.page.locator("input[type=file]").set_input_files(file)
    expect(signal.page.get_by_role("alert")).to_contain_text("cannot be negative")


def test_on_a_phone_a_swipe_up_scrolls_and_one_sideways_sketches(visit):
    signal = visit("/signal", **PHONE)

    def swipe(*ends):
        signal.touch(*np.linspace(*(signal.pixel("points", end) for end in ends), 8).tolist())

    swipe((1880, 600), (1910, 620))
    sketch = signal.link["edits"]
    assert sketch.count(";") > 20
    swipe((1950, 600), (1950, 1200))
    expect(signal.page.get_by_role("combobox", name="View")).to_be_in_viewport()
    assert signal.link["edits"] == sketch


def test_an_examples_hint_shows_only_with_its_own_penalty(visit):
    signal = visit("/signal")
    expect(hint := signal.page.get_by_text("Raise λ")).to_be_visible()
    signal.choose("Penalty", "Isotonic, rising")
    expect(hint).to_be_hidden()
