import re

import pytest
from app import Board, Server, launch
from hypothesis import settings
from playwright.sync_api import expect, sync_playwright

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running


@pytest.fixture
def new_page(browser):
    """Opens pages that may reach nothing outside this machine, and must raise no error."""
    contexts, faults = [], []

    def refuse(route):
        faults.append(f"outside request to {route.request.url}")
        route.abort()

    def open_page(**options):
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 720}, **options})
        context.route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), refuse)
        context.on("weberror", lambda error: faults.append(error.error))
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        faults += [p.url for p in context.pages if p.get_by_test_id("stException").count()]
        context.close()
    assert not faults


@pytest.fixture
def visit(new_page, server):
    return lambda path, **options: Board(new_page(**options), server.url + path)
