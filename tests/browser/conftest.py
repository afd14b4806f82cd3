import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.visitor import PHONE, Visitor


@pytest.fixture(scope="module")
def browser():
    """Not for the session: Playwright's event loop must be gone before other tests run."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("Chromium is not on PATH, so the table page is not tested.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture
def new_visitor(browser, server):
    """Makes visitors, and fails the test if the console of any shows an error."""
    visitors = []

    def new(viewport=PHONE, url=server.url):
        context = browser.new_context(viewport=viewport, reduced_motion="reduce")
        visitors.append(Visitor(context, url))
        return visitors[-1]

    yield new
    for visitor in visitors:
        visitor.page.context.close()
        visitor.api.close()
    assert [error for visitor in visitors for error in visitor.errors] == []


@pytest.fixture
def ada(new_visitor):
    return new_visitor()
