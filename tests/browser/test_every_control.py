import pytest
from app import PHONE, Board
from controls import Crawler
from playwright.sync_api import expect

from explorer.hosts.exchange import NAMES


@pytest.fixture(scope="module")
def places(browser, server):
    """The address of each page's each view, found from the menu."""
    page, found = browser.new_page(), []
    board = Board(page, server.url)
    links = page.get_by_test_id("stTopNavLink").evaluate_all("links => links.map(a => a.href)")
    for link in links:
        Board(page, link).rest()
        found.append(page.url)
        for view in page.get_by_role("radiogroup", name="View").get_by_role("radio").all()[1:]:
            board.after(view.click)
            found.append(page.url)
    page.close()
    assert len(found) == len(NAMES)
    return found


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
@pytest.mark.parametrize("index", range(len(NAMES)), ids=NAMES)
def test_every_control_changes_the_state_with_no_error_and_no_spill(
    new_page, places, index, device
):
    page = new_page(**device, permissions=["clipboard-write"])
    crawler = Crawler(Board(page, places[index]), by_touch=bool(device))
    expect(crawler.board.root).to_have_attribute("data-board", NAMES[index])
    crawler.crawl()
    assert crawler.faults == []
    assert {"Copy link", "Save as SVG"} < set(crawler.worked)
