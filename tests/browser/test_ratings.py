"""Playing for a rating, and reading it."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.misfits import ON_A_PAGE
from tests.browser.network import dropped
from tests.browser.visitor import SMALLEST
from tests.support.client import ok
from tests.support.people import Person
from tests.support.platforms import new_key
from tests.support.ratings import give_rating
from tests.support.server import eventually
from whist_api.runtime.clock import DAY

AT_RANDOM = "rated as though you had played the rest of your cards at random"
LAST_WAIT_MS = 5000


def begin_a_rated_match(visitor):
    expect(visitor.page.locator("#progress")).to_contain_text("Rated")
    visitor.match = "matches/" + re.search(r"match=(\w+)", visitor.page.url)[1]


@contextmanager
def until_rated(visitor, hands):
    """The page's timers run fast here, so its last look must wait for the server's job."""
    visitor.hold(LAST_WAIT_MS)
    yield
    eventually(lambda: visitor.call("GET", "players/me/stats")["hands"] == hands)
    visitor.hold()


def test_a_rated_hand_shows_its_par_and_its_change_and_quitting_is_warned_of(ada):
    ada.become_a_player("Ada")
    ada.arrive()
    ada.press("Rated match")
    begin_a_rated_match(ada)
    expect(ada.button("Hint")).to_be_hidden()
    ada.choose_from_menu("Abandon")
    expect(ada.dialog.locator("p")).to_have_text("This match ends, with no result.")
    ada.confirm("Cancel")

    with until_rated(ada, hands=1):
        ada.finish_hand_elsewhere()
    par = ada.call("GET", f"{ada.match}/hands/1/par")["north_south"]
    expect(ada.panel).to_contain_text(f"These cards were worth {par + 0.001:.1f} tricks")
    expect(ada.panel).to_contain_text("Your rating:")
    value = ada.call("GET", "players/me")["rating"]["value"]
    ada.page.reload()
    expect(ada.panel).to_contain_text(f"Your rating: {value} ({value - 1500:+}).")

    ada.page.goto(f"{ada.url}/play#start")
    second = ada.call("POST", "matches", json={"rated": True})["id"]
    ada.press("Rated match")
    ada.dialog.get_by_role("link", name="Continue").click()
    expect(ada.page).to_have_url(re.compile(second))
    ada.play_a_card()
    ada.choose_from_menu("Abandon")
    expect(ada.dialog).to_contain_text(AT_RANDOM)
    with until_rated(ada, hands=2):
        ada.confirm("Abandon")
    expect(ada.panel).to_contain_text("You did not choose every card")
    assert ada.call("GET", "players/me")["rating"]["hands"] == 2


@pytest.fixture
def beside(server, start_app):
    """The application on the server's own database."""
    return start_app(WHIST_DATABASE_URL=f"sqlite:///{server.folder}/whist.db")


def test_the_leaderboard_leads_to_profiles_and_a_player_can_stay_off_it(new_visitor, beside):
    ada, key, now = new_visitor(SMALLEST), new_key(beside), beside.context.now()
    for number in range(22):
        rival = Person(beside, f"<b>{'W' * 50}" if number == 0 else f"Rival {number}", key)
        give_rating(beside.context, rival.id, 1700 - 10 * number)
    ada.api.headers["Authorization"] = f"Bearer {key}"
    ada.become_a_player("Ada")
    own_id = ada.call("GET", "players/me")["id"]
    for days_ago, value in [(30, 1380), (22, 1445), (20, 1430), (3, 1470), (0, 1495)]:
        give_rating(beside.context, own_id, value, played_at=now - days_ago * DAY)

    ada.arrive()
    ada.page.get_by_role("link", name="Ratings").click()
    rows, page = ada.page.locator(".leaderboard li"), ada.page.locator("#page")
    expect(page).to_contain_text("1495 ± 60")
    expect(page.get_by_role("img", name="from 1380 to 1495")).to_be_visible()
    expect(page).to_contain_text("You are number 22.")
    ada.press("Show more")
    expect(rows).to_have_count(23)
    expect(rows.nth(21)).to_have_text(re.compile("Ada.*221495"))
    assert (ada.page.evaluate(ON_A_PAGE), ada.faults()) == ([], [])
    ada.button("<b>W").click()
    expect(ada.dialog).to_contain_text("1700 ± 60")
    ada.confirm("Close")

    listed = ada.page.get_by_label("Show me on the leaderboard")
    with dropped(ada.page, "PATCH", "**/v1/players/me"):
        listed.click()
        expect(ada.dialog).to_contain_text("cannot be reached")
    expect(listed).to_be_checked()
    ada.confirm("Try again")
    expect(rows).to_have_count(22)
    ada.page.reload()
    expect(listed).not_to_be_checked()
    ada.forgive_failed_requests()


def test_bots_have_their_own_leaderboard_and_are_marked_at_a_table(new_visitor, beside):
    ada, key = new_visitor(SMALLEST), new_key(beside)
    grace, bot = Person(beside, "Grace", key), Person(beside, "Deep Trump", key, bot=True)
    give_rating(beside.context, grace.id, 1550)
    give_rating(beside.context, bot.id, 1610)
    ada.api.headers["Authorization"] = f"Bearer {key}"
    ada.become_a_player("Ada")

    ada.arrive()
    ada.page.get_by_role("link", name="Ratings").click()
    people, bots = (ada.page.locator(".leaderboard").nth(n).locator("li") for n in (0, 1))
    expect(people).to_have_text([f"Grace{grace.handle}11550"])
    expect(bots).to_have_text([f"Deep Trump{bot.handle} · Bot11610"])
    assert ada.page.evaluate(ON_A_PAGE) == []
    ada.button("Deep Trump").click()
    expect(ada.dialog).to_contain_text("Deep Trump (bot)")
    ada.confirm("Close")

    seats = {"west": {"controller": "open", "handle": bot.handle}}
    match_id = ada.call("POST", "matches", json={"seats": seats})["id"]
    ok(bot.send("POST", f"matches/{match_id}/seats/west/join"))
    ada.page.goto(f"{ada.url}/play#match={match_id}&seat=south")
    expect(ada.page.locator(".plate", has_text="Deep Trump")).to_contain_text("Bot")
    expect(ada.page.locator(".plate", has_text="Bot")).to_have_count(1)
    assert ada.faults() == []
