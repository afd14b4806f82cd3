"""What other people do is said, at shared tables and at those that nobody runs."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.visitor import one_suit_each, suit


def seat(visitor, name):
    return visitor.page.get_by_role("listitem", name=name)


@pytest.fixture
def finished(ada, bo):
    """Bo has won a match of one hand, which began at its last trick."""
    setup = one_suit_each("hearts")
    tricks = list(zip(*(suit(letter) for letter in "HDCS"), strict=True))
    played = [card for trick in tricks[1:12] for card in trick]
    setup["deals"][0]["plays"] = ["AS", "AH", "AD", "AC", *played, "2H", "2D", "2C"]
    seats = {"south": {"name": "Ada"}, "west": {"controller": "open"}}
    created = ada.sit(control="shared", seats=seats, settings={"hands": 1}, setup=setup)
    bo.take_seat(created, "west", "Bo")
    ada.press("Two of spades")
    expect(bo.panel.get_by_role("heading")).to_have_text("You win!")
    expect(ada.panel.get_by_role("heading")).to_have_text("You lose")


@pytest.fixture
def inviting(ada):
    """Ada's table, with a link for its one open seat."""
    created = ada.sit(control="shared", seats={"west": {"controller": "open"}})
    created["invites"]["west"] = ada.new_link("west").split("invite=")[1]
    return created


def join_elsewhere(host, invite):
    path = f"{host.url}/v1/{host.match}/seats/west/join"
    httpx.post(path, json={"invite": invite, "name": "Bo"}, verify=False).raise_for_status()


def forgive_the_last_wait(leaver):
    """Leaving ends it with a 401, unless the page has already gone on."""
    leaver.forgive("401")


def test_the_title_says_whose_turn_it_is_and_a_guest_can_hurry(ada, bo, seat_both, let_time_pass):
    seat_both()
    expect(ada.page).to_have_title("Your turn · Whist")
    expect(bo.page).to_have_title("Ada to play · Whist")

    bo.press("Hurry")

    expect(ada.status).to_contain_text("Bo asks you to hurry")
    expect(ada.page.get_by_role("timer")).to_be_visible()
    let_time_pass(31)
    expect(ada.status).to_contain_text(re.compile(r"the \w+ of spades was played for you"))
    expect(bo.page).to_have_title("Your turn · Whist")
    bo.press("Pause")
    expect(ada.page).to_have_title("Paused · Whist")
    expect(ada.panel).to_contain_text("Bo paused the match.")


def test_a_guest_leaves_and_the_host_cannot_end_a_shared_match_before_that(ada, bo, seat_both):
    seat_both()
    ada.press("Menu")
    expect(ada.button("Leave the table")).to_be_visible()
    expect(ada.button(re.compile("Restart|Abandon"))).to_have_count(0)
    ada.confirm("Close")

    bo.choose_from_menu("Leave the table")
    bo.confirm("Leave the table")

    expect(bo.button("New match")).to_be_visible()
    expect(ada.status).to_contain_text("A computer has taken Bo")
    ada.press("Ace of spades")
    expect(ada.playable).to_have_count(12)
    forgive_the_last_wait(bo)


def test_a_restart_is_announced(ada, bo, seat_both):
    seat_both(control="standard")
    ada.choose_from_menu("Restart")
    ada.confirm("Restart")

    expect(bo.status).to_contain_text("The match was restarted, with new cards.")
    assert ada.call("GET", ada.match)["next_match_id"] in bo.page.url


@pytest.mark.usefixtures("finished")
def test_a_guest_asks_for_a_rematch_and_the_result_stays_for_the_others(ada, bo):
    bo.press("Rematch")
    expect(bo.cards).to_have_count(13)

    expect(ada.page).to_have_title("Rematch · Whist")
    ada.page.reload()  # like one who was offline until now
    expect(ada.panel).to_contain_text("A rematch has begun.")
    expect(ada.panel.get_by_role("heading")).to_have_text("You lose")
    ada.press("Go to the rematch")
    expect(ada.cards).to_have_count(13)


@pytest.mark.usefixtures("finished")
def test_a_guest_who_left_is_not_dealt_in(ada, bo):
    bo.press("Leave")
    expect(ada.panel).to_contain_text("Bo has left, so a computer would play in a rematch.")

    ada.press("Rematch")

    expect(ada.playable.first).to_be_visible()
    expect(ada.page.locator(".seat.left bdi")).to_have_text("West")


@pytest.mark.usefixtures("finished")
def test_a_guest_who_leaves_after_the_rematch_was_dealt_is_not_waited_for(ada, bo):
    ada.press("Rematch")
    expect(bo.button("Go to the rematch")).to_be_visible()
    expect(ada.cards).to_have_count(13)

    bo.press("Leave")
    expect(bo.dialog).to_contain_text("leaving costs nothing until you play a card")
    bo.confirm("Leave the rematch")

    expect(ada.page.locator(".seat.left bdi")).to_have_text("West")
    expect(ada.playable.first).to_be_visible()
    expect(bo.page.locator("#history .rows li").first).to_contain_text("No result You left")


def test_a_guest_named_you_is_not_taken_for_the_player(ada, seat_both):
    seat_both(name="you")
    ada.press("Ace of spades")
    expect(ada.status).to_have_text("West to play…")


def test_use_a_computer_spares_a_friend_who_has_just_joined(ada):
    open_seat = {"controller": "open"}
    created = ada.sit(control="shared", seats={"west": open_seat, "east": open_seat})

    def let_bo_in_first(route):
        join_elsewhere(ada, created["invites"]["west"])
        route.continue_()

    ada.page.route("**/seats/west", let_bo_in_first)
    with ada.page.expect_response("**/seats/west") as answer:
        seat(ada, "West").get_by_role("button", name="Use a computer").click()

    assert answer.value.status == 409
    expect(ada.status).to_contain_text("Bo joined the table.")
    expect(seat(ada, "West")).to_contain_text("Bo")
    ada.forgive_failed_requests()


def test_a_link_replaced_elsewhere_is_not_offered_and_a_new_one_asks_first(ada, inviting):
    sent = ada.call("PUT", f"{ada.match}/seats/west", json={"controller": "open"})["invite"]
    expect(ada.page.get_by_label("Link for west")).to_be_hidden()

    ada.press("New link")
    expect(ada.dialog).to_contain_text("will stop working")
    ada.confirm("Cancel")

    join_elsewhere(ada, sent)
    expect(ada.cards).to_have_count(13)
    ada.forgive_failed_requests()


def test_a_link_is_still_offered_after_a_restart(ada, inviting):
    ada.choose_from_menu("Restart")
    ada.confirm("Restart")
    expect(ada.page).not_to_have_url(re.compile(inviting["id"]))

    link = ada.page.get_by_label("Link for west")
    expect(link).to_have_value(
        re.compile(f"(?!.*{inviting['id']})^.*{inviting['invites']['west']}")
    )


def test_a_seat_reopened_in_a_pause_has_its_link(ada):
    ada.sit()
    ada.press("Pause")
    ada.choose_from_menu("Invite friends")
    seat(ada, "North").get_by_role("button", name="Invite a friend").click()
    expect(ada.page.get_by_label("Link for north")).to_be_visible()


def test_a_quick_table_says_when_it_will_fill_and_has_no_host(ada, let_time_pass):
    ada.become_a_player()
    found = ada.call("POST", "quick-match", json={"preset": "capped_honours"})
    ada.open_table(found["match_id"], found["seat"])
    expect(ada.panel.get_by_role("heading")).to_have_text("Finding players")
    expect(ada.panel).to_contain_text(re.compile(r"Computers take any open seats in 0:\d\d"))
    expect(ada.panel.get_by_role("button")).to_have_text(["Leave"])

    let_time_pass(21)

    expect(ada.playable.first).to_be_visible()
    expect(ada.button("Pause")).to_be_hidden()
    ada.press("Menu")
    expect(ada.button("Leave the table")).to_be_visible()
    expect(ada.button(re.compile("Restart|Abandon|Invite"))).to_have_count(0)


def test_a_tournaments_hand_leads_back_to_the_tournament(ada):
    ada.become_a_player()
    rules = {"format": "duplicate", "deals": one_suit_each("spades")["deals"]}
    tournament = ada.call("POST", "tournaments", json=rules)["id"]
    ada.call("POST", f"tournaments/{tournament}/entries")
    hand = ada.call("POST", f"tournaments/{tournament}/next")
    ada.open_table(hand["match_id"], hand["seat"], tournament)
    expect(ada.page.locator("#progress")).to_have_text("Tournament hand")

    ada.finish_hand_elsewhere()

    expect(ada.panel.get_by_role("heading")).to_have_text("We took 13 tricks")
    expect(ada.button("Rematch")).to_have_count(0)
    ada.key("Enter")
    expect(ada.page).to_have_url(f"{ada.url}/play#tournament={tournament}")
