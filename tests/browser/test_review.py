"""Looking back at a hand, and trying it again."""

import re

from playwright.sync_api import expect

from tests.browser.network import dropped, unanswered
from tests.browser.visitor import SIDEWAYS, SMALLEST
from tests.support.client import BOOK_HANDS, deal_of

RANKS = "two three four five six seven eight nine ten jack queen king ace"
SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}


def name_of(card):
    return f"{RANKS.split()['23456789TJQKA'.index(card[0])]} of {SUITS[card[1]]}"


def label_of(card):
    return name_of(card).capitalize()


def play_badly(visitor, seat="south", **settings):
    """Play one hand with the first legal card at every turn. Gives the match's id."""
    visitor.become_a_player()
    seats = {"south": {"controller": "computer"}, seat: {"controller": "client"}}
    match = {"seats": seats, "settings": {"advance": "auto", **settings}}
    match["setup"] = {"deals": [deal_of(BOOK_HANDS[1])]}
    match_id = visitor.call("POST", "matches", json=match)["id"]
    visitor.match = f"matches/{match_id}"
    view = visitor.call("GET", f"{visitor.match}/seats/{seat}")
    while not view["last_result"]:
        card = {"card": view["legal_cards"][0]}
        view = visitor.call("POST", f"{visitor.match}/seats/{seat}/plays", json=card)
    return match_id


def test_a_review_marks_a_costly_play_and_a_lesson_starts_there(ada):
    match_id = play_badly(ada, "east", hands=1)
    hand = ada.call("GET", f"{ada.match}/hands/1")
    review = ada.call("GET", f"{ada.match}/hands/1/review?seat=east")
    costly = [play for play in review["plays"] if play["tricks_lost"]]
    play = max(costly, key=lambda play: play["tricks_lost"])
    number = play["trick_number"]
    ada.open_table(match_id, "east")

    ada.panel.get_by_role("link", name="Review").click()

    held = ada.page.locator(".holding").get_by_role("img")
    expect(held).to_have_count(52)
    notes = ada.page.locator("#review-notes")
    expect(notes).to_contain_text(review["summary"]["message"])
    marked = ada.button(re.compile(r"Trick \d+, "))
    expect(marked).to_have_text([str(play["trick_number"]) for play in costly])
    ada.press("See the costliest card")
    expect(held).to_have_count(52 - 4 * (number - 1))
    own = ada.page.get_by_role("region", name="You")
    expect(own.locator(".costly")).to_have_accessible_name(f"{label_of(play['card'])}, costly")
    expect(own.locator(".better")).to_have_accessible_name(f"{label_of(play['best_card'])}, better")
    beside = ada.page.locator(".laid .instead .card")
    expect(beside).to_have_accessible_name(f"{label_of(play['best_card'])}, better")
    ada.page.set_viewport_size(SMALLEST)
    expect(notes.locator(".gap")).to_be_in_viewport(ratio=1)
    expect(notes.get_by_text(play["explanation"]["message"])).to_be_in_viewport(ratio=1)

    settings = ada.call("GET", "players/me")["settings"]
    with unanswered(ada.page, "POST", "**/lessons"):
        ada.press("Try again from here")
        expect(ada.dialog).to_be_visible()
    ada.confirm("Try again")

    expect(ada.playable).to_have_count(len(play["options"]))
    to_come = [card for trick in hand["played_tricks"][number - 1 :] for card in trick["cards"]]
    assert set(ada.hand()) == set(hand["deal"]["hands"]["east"]) & set(to_come)
    expect(ada.trick).to_have_count(to_come.index(play["card"]))
    assert len(ada.call("GET", "matches")["items"]) == 2
    assert ada.call("GET", "players/me")["settings"] == settings

    start, original = ada.hand(), ada.match
    ada.match = "matches/" + re.search(r"match=(\w+)", ada.page.url)[1]
    view = ada.call("GET", f"{ada.match}/seats/east")
    while not view["outcome"]:
        hint = f"{ada.match}/seats/east/hint?advisor=coach"
        best = ada.call("GET", hint)["card"] if view["to_play"] else None
        move, body = ("plays", {"card": best}) if best else ("advance", {})
        view = ada.call("POST", f"{ada.match}/seats/east/{move}", json=body)
    now, before = view["tricks"]["east_west"], review["tricks"]
    gap = f"{abs(now - before)} {'more' if now > before else 'fewer'} than"
    expect(ada.panel).to_contain_text(f"{now} tricks, {gap if now != before else 'the same as'}")
    back = ada.panel.get_by_role("link", name="Back to the match")
    expect(back).to_have_attribute("href", re.compile(original.removeprefix("matches/")))
    ada.press("Try again")
    expect(ada.playable).to_have_count(len(play["options"]))
    assert ada.hand() == start
    ada.choose_from_menu("Abandon")
    ada.confirm("Abandon")
    ada.panel.get_by_role("link", name="Back to the review").click()
    expect(notes).to_contain_text(f"Trick {number}.")
    ada.forgive_failed_requests()


def test_any_hand_can_be_stepped_through_by_keyboard_alone(new_visitor):
    ada = new_visitor(SIDEWAYS)
    match_id = play_badly(ada, hands=4)
    ada.finish_hand_elsewhere()
    tricks = ada.call("GET", f"{ada.match}/hands/1")["played_tricks"]
    with dropped(ada.page, "GET", "**/review?*"):
        ada.page.goto(f"{ada.url}/play#review={match_id}&seat=south&hand=2")
        expect(ada.dialog).to_contain_text("The server cannot be reached.")
    ada.key("Enter")
    expect(ada.page).to_have_title("Review of hand 2 · Whist")
    ada.key("Tab")
    ada.key("ArrowUp")
    expect(ada.page).to_have_title("Review of hand 1 · Whist")
    expect(ada.button("Earlier trick")).to_be_disabled()
    ada.key("ArrowRight")

    for trick in [*tricks, tricks[-1]]:
        laid = ada.page.locator(".laid [class^=at-] .card").evaluate_all(
            "all => all.map((it) => it.ariaLabel)"
        )
        by_seat = dict(label.split(": ") for label in laid)
        assert set(by_seat.values()) == set(map(label_of, trick["cards"]))
        leader, winner = (trick[at].title().replace("South", "You") for at in ("leader", "winner"))
        assert by_seat[leader] == label_of(trick["cards"][0])
        expect(ada.page.locator(".laid .winner")).to_have_accessible_name(re.compile(winner))
        ada.key("ArrowRight")

    expect(ada.button("Later trick")).to_be_disabled()
    ada.key("ArrowLeft")
    expect(ada.button("Trick 12")).to_have_attribute("aria-current", "step")
    ada.key("Shift+Tab")
    ada.key("Enter")
    expect(ada.cards).to_have_count(13)
    ada.forgive_failed_requests()
