"""Slow, lost and dropped answers, many tabs, and a page that comes back from the cache."""

from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.browser.network import unanswered
from tests.browser.visitor import one_suit_each


def go_elsewhere(visitor):
    blank = '<link rel="icon" href="data:,">'
    visitor.page.route(
        "**/elsewhere", lambda route: route.fulfill(body=blank, content_type="text/html")
    )
    visitor.page.goto(f"{visitor.url}/elsewhere")


@pytest.fixture
def leading(ada):
    ada.sit(setup=one_suit_each("spades"))
    expect(ada.playable).to_have_count(13)
    return ada


@pytest.fixture
def keep_back(ada):
    """Gives the requests that match a pattern, which go nowhere until the test sends them on."""
    routes = []

    def keep(pattern):
        ada.page.route(pattern, lambda route: routes.append(route))
        return routes

    yield keep
    go_elsewhere(ada)
    for route in routes:
        with suppress(Error):  # it was sent on
            route.abort()


def test_a_card_goes_down_at_once_on_a_slow_network_and_can_be_taken_back(leading, keep_back):
    plays = keep_back("**/plays?*")

    leading.press("Ace of spades")

    expect(leading.trick).to_have_accessible_name("You: Ace of spades")
    expect(leading.status).to_have_text("Waiting for the server…")
    leading.button("King of spades").click(force=True)
    leading.key("z")
    (play,) = plays
    play.continue_()
    expect(leading.playable).to_have_count(13)
    assert leading.own_plays() == ["AS"]


def test_a_button_looks_busy_and_a_second_press_sends_nothing(leading, keep_back):
    advances = keep_back("**/advance?*")
    leading.press("Ace of spades")

    leading.press("Next trick")
    leading.press("Next trick")

    expect(leading.button("Next trick")).to_have_attribute("aria-busy", "true")
    expect(leading.status).to_have_text("Waiting for the server…")
    (advance,) = advances
    advance.continue_()
    expect(leading.status).to_have_text("Your lead.")


def test_a_card_that_never_arrives_comes_back_and_its_error_goes_when_the_table_moves(leading):
    leading.page.route("**/plays?*", lambda route: route.abort())
    leading.press("Ace of spades")
    expect(leading.dialog).to_contain_text("The server cannot be reached.")
    expect(leading.playable).to_have_count(13)

    # As if a proxy had delivered it after all.
    leading.call("POST", f"{leading.match}/seats/south/plays", json={"card": "AS"})

    expect(leading.trick).to_have_count(4)
    expect(leading.dialog).to_have_count(0)
    leading.forgive_failed_requests()


def test_play_goes_on_while_an_answer_is_lost_for_good(leading, keep_back):
    plays = keep_back("**/plays?*")
    leading.press("Ace of spades")
    expect(leading.status).to_have_text("Waiting for the server…")

    plays[0].fetch()

    leading.press("Next trick")
    expect(leading.playable).to_have_count(12)
    expect(leading.status).to_have_text("Your lead.")


def test_a_rematch_whose_answers_are_lost_is_made_once(ada):
    ada.sit(setup=one_suit_each("spades"))
    ada.finish_hand_elsewhere()

    with unanswered(ada.page, "POST", "**/restart"):
        ada.press("Rematch")
        ada.press("Go to the rematch")
        expect(ada.cards).to_have_count(13)

    assert len(ada.call("GET", "matches")["items"]) == 2
    ada.forgive_failed_requests()


def test_a_connection_that_drops_silently_is_found_out(ada, keep_back):
    ada.page.add_init_script("""
        window.timeouts = [];
        AbortSignal.timeout = (ms) => {
            timeouts.push({ ms, end: new AbortController() });
            return timeouts.at(-1).end.signal;
        };
    """)
    swallowed = keep_back("**/seats/south?*wait=*")
    ada.sit(setup=one_suit_each("spades"))
    expect(ada.playable).to_have_count(13)
    ada.call("POST", f"{ada.match}/seats/south/plays", json={"card": "AS"})

    assert ada.page.evaluate("timeouts.at(-1).ms") <= 15_000
    with ada.page.expect_request("**/seats/south?*wait=0"):
        ada.page.evaluate("timeouts.at(-1).end.abort()")

    expect(ada.status).to_have_text("Connection lost. Reconnecting…")
    swallowed[-1].continue_()
    expect(ada.status).to_contain_text("You won the trick.")


def test_six_more_tabs_of_one_table_all_keep_up_and_hold_one_connection(leading):
    context, waiting = leading.page.context, set()
    context.on("request", lambda sent: "wait=10" in sent.url and waiting.add(sent))
    for ending in ("requestfinished", "requestfailed"):
        context.on(ending, lambda sent: waiting.discard(sent))
    context.add_init_script("heldTimers = [2000]")  # no polling until the test is ready for it
    tabs = [context.new_page() for _ in range(6)]
    for tab in tabs:
        tab.goto(leading.page.url)
        expect(tab.locator("#hand .playable")).to_have_count(13)
    assert len(waiting) <= 2  # one may be between two tabs

    leading.press("Ace of spades")

    for tab in tabs:
        tab.evaluate("heldTimers = []")
        expect(tab.locator("#trick .card")).to_have_count(4)


@pytest.mark.parametrize("browser", ["chromium"], indirect=True)  # the shell has no such cache
def test_a_page_from_the_back_forward_cache_catches_up_and_plays_on(leading):
    page, version = leading.page, leading.call("GET", leading.match)["version"]
    page.evaluate("addEventListener('pageshow', (event) => { window.cached = event.persisted; })")
    go_elsewhere(leading)
    assert leading.call("GET", f"{leading.match}?after={version}&wait=30")["paused"]
    leading.call("POST", f"{leading.match}/resume")
    leading.call("POST", f"{leading.match}/seats/south/plays", json={"card": "AS"})

    page.go_back(wait_until="commit")

    leading.press("Next trick")
    expect(leading.playable).to_have_count(12)
    assert page.evaluate("window.cached") is True
