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
