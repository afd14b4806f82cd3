"""Two browsers at one table."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.visitor import one_suit_each

HTML = '<img src="x" onerror="alert(1)"><b>Bo</b>'


def seat(visitor, name):
    return visitor.page.get_by_role("listitem", name=name)


def join(guest, link, name="Bo"):
    guest.page.goto(link)
    guest.page.get_by_label("Your name").fill(name)
    guest.press("Join the table")


def test_friends_are_invited_by_link(ada, bo, new_visitor):
    ada.arrive()
    ada.page.get_by_label("Your name").fill("Ada")
    ada.press("Invite friends")
    expect(ada.button("Copy link")).to_have_count(3)
    link = ada.page.get_by_label("Link for north").input_value()
    assert "invite=" in urlsplit(link).fragment
    assert not urlsplit(link).query
    ada.page.reload()
    expect(ada.page.get_by_label("Link for north")).to_have_value(link)
    seat(ada, "North").get_by_role("button", name="Copy link").click()
    expect(seat(ada, "North")).to_contain_text("Copied")

    join(bo, link)
    expect(seat(bo, "South")).to_contain_text("Ada")
    expect(seat(ada, "North")).to_contain_text("Bo")
    assert "invite" not in bo.page.url
    seat(ada, "West").get_by_role("button", name="Use a computer").click()
    expect(seat(ada, "West")).to_contain_text("Invite a friend")
    seat(ada, "East").get_by_role("button", name="Use a computer").click()

    expect(ada.cards).to_have_count(13)
    expect(bo.cards).to_have_count(13)
    assert not set(ada.hand()) & set(bo.hand())
    expect(bo.page.locator(".seat.top")).to_contain_text("Ada")

    bo.page.goto(link)
    expect(bo.page).not_to_have_url(re.compile("invite"))
    ada.page.goto(link)
    expect(ada.dialog).to_contain_text("You already sit at this table.")
    latecomer = new_visitor()
    latecomer.page.goto(link)
    expect(latecomer.dialog).to_contain_text("This invite has been used")
    latecomer.forgive_failed_requests()


def test_each_sees_the_others_moves_and_follows_to_a_rematch(ada, bo, seat_both):
    seat_both(control="standard", advance="manual")
    ada.press("Ace of spades")
    expect(bo.page.locator("#trick .right")).to_have_accessible_name("Ada: Ace of spades")
    bo.press("Two of hearts")
    expect(ada.page.locator("#trick .left")).to_have_accessible_name(
        "Bo: Two of hearts, the winner"
    )
    ada.press("Next trick")
    expect(ada.status).to_contain_text("Waiting for Bo.")
    expect(bo.status).to_contain_text("The table is waiting for you to press Next trick.")
    ada.leave_the_tab()  # which must not pause a shared table
    bo.press("Next trick")
    expect(bo.playable).to_have_count(12)

    expect(bo.button("Pause")).to_be_hidden()
    ada.press("Pause")
    expect(bo.panel).to_contain_text("The host can resume")
    expect(bo.cards).to_have_count(0)

    ada.choose_from_menu("Abandon")
    ada.dialog.get_by_role("button", name="Abandon").click()
    expect(bo.panel).to_contain_text("Match abandoned")
    ada.press("Rematch")
    expect(bo.cards).to_have_count(13)
    assert ada.call("GET", ada.match)["next_match_id"] in bo.page.url


def test_a_table_catches_up_after_a_lost_connection(ada, bo, seat_both):
    seat_both()
    bo.page.route("**/v1/**", lambda route: route.abort())
    bo.page.evaluate("dispatchEvent(new Event('online'))")  # ends the wait that is already open
    expect(bo.page.get_by_text("Reconnecting")).to_be_visible()
    ada.press("Ace of spades")
    expect(ada.status).to_have_text("Bo to play…")
    expect(bo.trick).to_have_count(0)

    bo.page.unroute("**/v1/**")
    bo.press("Two of hearts")

    expect(bo.playable).to_have_count(12)
    expect(bo.log.get_by_text("Ada played the ace of spades.")).to_have_count(1)
    expect(ada.log.get_by_text("Bo played the two of hearts.")).to_have_count(1)
    bo.forgive_failed_requests()


def test_a_name_made_of_html_stays_text_until_the_seat_is_taken_away(ada, bo, seat_both):
    seat_both(name=HTML, control="standard")
    ada.press("Ace of spades")
    expect(ada.page.locator(".seat.left bdi")).to_have_text(HTML)
    expect(ada.status).to_contain_text(HTML)
    ada.choose_from_menu("Invite friends")
    expect(seat(ada, "West")).to_contain_text(HTML)
    seat(ada, "West").get_by_role("button", name="Use a computer").click()
    expect(ada.dialog).to_contain_text(f"{HTML} will lose the seat.")
    expect(ada.page.locator("img, b")).to_have_count(0)

    ada.dialog.get_by_role("button", name="Use a computer").click()

    expect(bo.dialog).to_contain_text("You have no seat at this table. The host has given it")
    expect(ada.playable).to_have_count(12)
    expect(ada.status).to_contain_text(f"A computer has taken {HTML}")
    bo.forgive_failed_requests()


def test_a_player_whose_time_ran_out_can_come_back(ada, let_time_pass):
    settings = {"turn_seconds": 600}
    ada.sit(
        seats={"west": {"controller": "client"}}, settings=settings, setup=one_suit_each("spades")
    )
    expect(ada.page.get_by_role("timer")).to_have_text(re.compile(r"^\d+:\d\d$"))

    let_time_pass(601)
    expect(ada.status).to_contain_text(
        re.compile(r"Time ran out, so the \w+ of spades was played for you. West to play")
    )
    let_time_pass(601)
    expect(ada.status).to_contain_text("West ran out of time.")
    let_time_pass(601)
    expect(ada.status).to_contain_text("a computer is playing your cards")
    expect(ada.page.locator(".seat.bottom")).to_contain_text("Away")

    ada.button(re.compile("I.m back")).click()
    expect(ada.status).to_contain_text("West to play")
    assert not ada.call("GET", ada.match)["seats"]["south"]["away"]
