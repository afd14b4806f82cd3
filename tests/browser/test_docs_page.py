"""The API reference and the manual, at /docs."""

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PATIENCE_MS
from tests.test_docs import GUIDES

STREAM = "/v1/matches/{match_id}/stream"
PBN = "/v1/matches/{match_id}/hands/{number}/pbn"
FITS = "document.documentElement.scrollWidth <= innerWidth"


@pytest.fixture
def page(browser):
    """A phone's page whose timers, unlike a visitor's, take their real time."""
    with browser.new_page(viewport={"width": 375, "height": 667}) as page:
        page.set_default_timeout(PATIENCE_MS)
        yield page


def open_operation(page, url, path):
    """Open a reference with one path in it, since Swagger UI is slow over the whole contract."""
    contract = httpx.get(f"{url}/openapi.json").json()
    contract["paths"] = {path: contract["paths"][path]}
    operation = contract["paths"][path]["get"]
    links = operation["responses"]["200"].get("links", {})
    operation["responses"] = {"200": {"description": "It worked.", "links": links}}
    contract["components"]["schemas"] = contract["webhooks"] = {}
    page.route("**/openapi.json", lambda route: route.fulfill(json=contract))
    page.goto(f"{url}/docs")
    page.locator(".opblock-summary-path").click()


def test_a_stream_can_be_tried_and_a_visit_to_the_guides_loses_nothing(page, server):
    match = httpx.post(f"{server.url}/v1/matches").json()
    open_operation(page, server.url, STREAM)
    page.locator(".btn.authorize").click()
    page.get_by_label("auth-bearer-value").fill(match["spectator_token"])
    page.get_by_label("Apply credentials").click()
    page.locator(".close-modal").click()

    page.locator(".try-out__btn").click()
    page.get_by_placeholder("match_id").fill(match["id"])
    page.get_by_placeholder("after").fill("0")
    page.locator(".btn.execute").click()
    response = page.locator(".live-responses-table")
    expect(response).to_contain_text("hand_dealt")
    expect(response).to_contain_text("Follow it with curl -N")

    page.get_by_role("link", name="Tutorial").click()
    expect(page.locator("h1")).to_contain_text("Tutorial")
    page.go_back()
    expect(response).to_contain_text("hand_dealt")

    page.go_forward()
    page.get_by_role("link", name="sets of rules").click()
    expect(page.locator("#settings")).to_be_in_viewport()
    assert page.url == f"{server.url}/docs/rules.html#settings"
    page.get_by_role("link", name="API reference").click()
    expect(response).to_contain_text("hand_dealt")
    with page.expect_response("**/stream?*") as again:
        page.locator(".btn.execute").click()
    assert again.value.status == 200


def test_the_pbn_operation_fits_a_phone(page, server):
    open_operation(page, server.url, PBN)
    expect(page.locator(".responses-table")).to_be_visible()
    assert page.evaluate(FITS)


def test_every_guide_fits_a_phone_behind_a_path_prefix(ada):
    def proxy(route):
        assert route.request.url.startswith(f"{ada.url}/whist/")
        route.fulfill(response=route.fetch(url=route.request.url.replace("/whist/", "/")))

    ada.page.route("**/*", proxy)
    ada.page.goto(f"{ada.url}/whist/docs/README.html")
    for name in GUIDES:
        ada.page.locator(f"nav a[href='{name}.html']").last.click()
        expect(ada.page.locator(f"[aria-current][href='{name}.html']")).to_be_visible()
        ada.page.wait_for_function("() => [...document.images].every((it) => it.naturalWidth)")
        assert ada.page.evaluate(FITS), name


def test_the_link_to_the_table_is_hidden_when_that_is_off(ada):
    play = ada.page.get_by_role("link", name="Play whist")
    with ada.page.expect_response("**/play"):
        ada.page.goto(f"{ada.url}/docs/rules.html")
    expect(play).to_be_visible()

    ada.page.route("**/play", lambda route: route.fulfill(status=404))
    ada.page.reload()
    expect(play).to_be_hidden()
    ada.forgive_failed_requests()
