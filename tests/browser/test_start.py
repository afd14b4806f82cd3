"""The start screen: beginning a match once, the history, and keeping what was saved."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.network import delayed, dropped, unanswered
from tests.browser.visitor import SIDEWAYS, one_suit_each


def link(visitor, name):
    return visitor.page.get_by_role("link", name=name)


def name_field(visitor):
    return visitor.page.get_by_label("Your name")


def token_of(visitor):
    return visitor.page.evaluate("localStorage['whist.player']")


def ask_as_the_browser(visitor, path):
    return visitor.call("GET", path, headers={"Authorization": f"Bearer {token_of(visitor)}"})


def test_more_taps_on_a_slow_network_make_no_more_matches(ada):
    ada.arrive()
    with delayed(ada.page, "GET", "**/seats/south*"):
        with delayed(ada.page, "POST", "**/v1/matches"):
            ada.button("New match").dblclick()
            expect(ada.button("New match")).to_have_attribute("aria-busy", "true")
            ada.press("Invite friends")
        expect(ada.page).to_have_url(re.compile("#match="))
        box = ada.button("New match").bounding_box()
        ada.page.mouse.click(box["x"] + 20, box["y"] + 20)
        ada.page.keyboard.press("Enter")

    expect(ada.cards).to_have_count(13)
    assert len(ask_as_the_browser(ada, "matches")["items"]) == 1


def test_asking_again_after_a_lost_answer_gives_the_same_match(ada):
    ada.arrive()
    with unanswered(ada.page, "POST", "**/v1/matches"):
        ada.press("New match")
        ada.confirm("Close")
        ada.press("New match")
        expect(ada.dialog).to_contain_text("The server cannot be reached.")
    ada.confirm("Try again")

    expect(ada.cards).to_have_count(13)
    [match] = ask_as_the_browser(ada, "matches")["items"]
    assert match["id"] in ada.page.url
    ada.forgive_failed_requests()


def test_a_server_that_hangs_or_is_away_does_not_leave_a_blank_page(ada):
    loading = ada.page.locator("#loading")
    with delayed(ada.page, "GET", "**/v1/presets"):
        ada.page.goto(ada.url)
        expect(loading).to_have_css("opacity", "1")
        expect(loading).to_contain_text("Loading…")
    expect(ada.button("New match")).to_be_visible()

    with dropped(ada.page, "GET", "**/v1/presets"):
        ada.page.reload()
        expect(ada.dialog).to_contain_text("The server cannot be reached.")
    ada.confirm("Try again")
    expect(loading).to_be_hidden()
    ada.forgive_failed_requests()


def test_a_quick_match_seats_strangers_together(ada, new_visitor, let_time_pass):
    bo = new_visitor(SIDEWAYS)
    for visitor, name in [(ada, "Ada"), (bo, "Bo")]:
        visitor.arrive()
        name_field(visitor).fill(name)
        visitor.press("Quick match")
        expect(visitor.panel).to_be_visible()
    expect(ada.panel).to_contain_text("Bo")

    let_time_pass(21)

    expect(ada.cards).to_have_count(13)
    expect(bo.cards).to_have_count(13)
    assert ada.page.url.split("&")[0] == bo.page.url.split("&")[0]


def test_one_continue_stands_above_a_history_that_reaches_every_match(ada):
    ada.become_a_player()
    oldest, *_ = [ada.call("POST", "matches")["id"] for _ in range(5)]
    played = []
    for settings, trump in [({"hands": 1}, "spades"), ({"rubber": True}, "hearts")]:
        match = {"settings": {**settings, "advance": "auto"}, "setup": one_suit_each(trump)}
        played.append(ada.call("POST", "matches", json=match)["id"])
        ada.match = f"matches/{played[-1]}"
        ada.finish_hand_elsewhere()
    ada.arrive()

    expect(link(ada, "Continue")).to_contain_text("Games 0\N{EN DASH}1 · We 0, they 0")
    expect(link(ada, "Continue")).to_have_attribute("href", re.compile(played[1]))
    rows = ada.page.locator("#history li")
    expect(rows).to_have_count(5)
    ada.press("Show more")
    expect(rows).to_have_count(7)
    expect(ada.button("Show more")).to_be_hidden()
    expect(rows.last.get_by_role("link")).to_have_attribute("href", re.compile(oldest))

    link(ada, "Won We 7, they 0").click()
    expect(ada.panel).to_contain_text("You win!")
    ada.page.go_back()
    rows.nth(1).get_by_role("link", name="Review").click()
    expect(ada.page).to_have_title("Review of hand 1 · Whist")


def test_going_back_finds_the_same_place_in_the_history(ada):
    ada.become_a_player()
    for _ in range(7):
        ada.call("POST", f"matches/{ada.call('POST', 'matches')['id']}/abandon")
    ada.arrive()
    ada.press("Show more")
    rows = ada.page.locator("#history li a")
    expect(rows).to_have_count(7)
    rows.last.click()
    expect(ada.panel).to_be_visible()

    ada.page.go_back()

    expect(rows.nth(6)).to_be_focused()
    expect(rows.nth(6)).to_be_in_viewport()


def test_tables_that_the_host_has_left_hide_no_match(ada):
    ada.become_a_player()
    played = ada.call("POST", "matches")["id"]
    for _ in range(5):
        table = {"control": "shared", "seats": {"west": {"controller": "open"}}}
        left = ada.call("POST", "matches", json=table)["id"]
        ada.api.post(f"matches/{left}/seats/south/leave").raise_for_status()

    ada.arrive()

    expect(link(ada, "Continue")).to_have_attribute("href", re.compile(played))
    expect(ada.page.locator("#history li")).to_have_count(1)
    expect(ada.button("Show more")).to_be_hidden()


def test_continue_prefers_the_match_being_played_to_lessons_and_empty_tables(ada):
    ada.become_a_player()
    played = ada.call("POST", "matches")["id"]
    for _ in range(3):
        lesson = {"settings": {"hands": 1}, "setup": one_suit_each("spades")}
        ada.call("POST", "matches", json=lesson)
        empty = ada.call("POST", "matches", json={"seats": {"west": {"controller": "open"}}})["id"]
    ada.arrive()
    expect(link(ada, "Continue")).to_have_attribute("href", re.compile(played))

    ada.call("POST", f"matches/{played}/abandon")
    ada.page.reload()
    expect(link(ada, "Continue")).to_have_attribute("href", re.compile(empty))


def test_a_friends_rematch_is_announced_on_the_start_screen_and_in_a_review(ada, bo):
    ada.become_a_player("Ada")
    bo.become_a_player("Bo")
    table = {
        "control": "shared",
        "seats": {"west": {"controller": "open"}},
        "settings": {"hands": 1, "advance": "auto"},
    }
    created = ada.call("POST", "matches", json=table)
    match = f"matches/{created['id']}"
    # The match begins after the screen was drawn, and before its first poll is answered.
    with delayed(ada.page, "GET", re.compile(r"/matches\?limit=5&")):
        ada.arrive()
        expect(link(ada, "Continue")).to_contain_text("Waiting for players")
        bo.call("POST", f"{match}/seats/west/join", json={"invite": created["invites"]["west"]})
    expect(ada.dialog).to_contain_text("Your match has begun")
    ada.confirm("Not now")
    while seat := ada.call("GET", match)["to_play"]:
        player, path = {"south": ada, "west": bo}[seat], f"{match}/seats/{seat}"
        card = player.call("GET", path)["legal_cards"][0]
        player.call("POST", f"{path}/plays", json={"card": card})
    bo.page.goto(f"{bo.url}/play#review={created['id']}&seat=west&hand=1")
    expect(bo.button("Later trick")).to_be_visible()

    rematch = ada.call("POST", f"{match}/restart")["id"]

    for visitor, friend in [(ada, "Bo"), (bo, "Ada")]:
        expect(visitor.dialog).to_contain_text(f"With {friend}")
        expect(visitor.page).to_have_title("A rematch has begun · Whist")
    ada.confirm("Not now")
    expect(ada.page).to_have_title("Whist")
    expect(link(ada, "Continue")).to_have_attribute("href", re.compile(rematch))
    bo.confirm("Go to the rematch")
    expect(bo.cards).to_have_count(13)
    assert rematch in bo.page.url


def test_a_name_that_was_being_typed_outlasts_a_reload(ada):
    ada.arrive()
    name_field(ada).fill("Ada")
    ada.page.reload()

    expect(name_field(ada)).to_have_value("Ada")
    expect(ada.page.get_by_text("Saved ✓")).to_be_visible()
    assert ask_as_the_browser(ada, "players/me")["name"] == "Ada"


def test_an_unsaved_name_stays_with_its_player_and_a_change_of_player_is_announced(ada, bo):
    bo.become_a_player("Bo")
    address = f"{ada.url}/play#player={bo.call('POST', 'players/me/tokens')['token']}"
    ada.arrive()
    with dropped(ada.page, "PATCH", "**/players/me"):
        name_field(ada).fill("Ada")
        name_field(ada).press("Enter")
        expect(ada.page.get_by_text("Not saved yet")).to_be_visible()
    ada.page.goto(address)
    ada.press("Use this player")
    expect(name_field(ada)).to_have_value("Bo")
    ada.press("New match")
    ada.choose_from_menu("Back to the start")
    expect(link(ada, "Continue")).to_be_visible()
    assert bo.call("GET", "players/me")["name"] == "Bo"

    bo.call("POST", "players/me/tokens", json={"revoke_others": True})
    ada.press("New match")

    expect(ada.dialog).to_contain_text("This browser now plays as a player with no name.")
    expect(name_field(ada)).to_have_value("Ada")
    assert ask_as_the_browser(ada, "matches")["items"] == []
    ada.forgive_failed_requests()


def test_a_typed_name_is_saved_by_enter_and_by_going_on(ada):
    ada.arrive()
    name_field(ada).fill("Ada")
    name_field(ada).press("Enter")
    expect(ada.page.get_by_text("Saved")).to_be_visible()
    expect(ada.button("New match")).to_be_focused()
    assert ask_as_the_browser(ada, "players/me")["name"] == "Ada"
    ada.key("Enter")
    ada.choose_from_menu("Back to the start")

    name_field(ada).fill("Ada L")
    with ada.page.expect_response(lambda answer: answer.request.method == "PATCH"):
        link(ada, "Continue").click()
    assert ask_as_the_browser(ada, "players/me")["name"] == "Ada L"


def test_a_name_that_could_not_be_saved_goes_with_the_next_match(ada):
    ada.arrive()
    with dropped(ada.page, "PATCH", "**/players/me"):
        name_field(ada).fill("Ada")
        name_field(ada).press("Enter")
        expect(ada.page.get_by_text("Not saved yet")).to_be_visible()
    ada.press("New match")

    expect(ada.cards).to_have_count(13)
    assert ask_as_the_browser(ada, "matches")["items"][0]["seats"]["south"]["name"] == "Ada"
    ada.forgive_failed_requests()


def test_an_old_tab_shows_the_newer_settings_before_it_plays_by_them(ada):
    ada.become_a_player("Old")
    ada.arrive()
    expect(name_field(ada)).to_have_value("Old")
    newer = ada.call("PATCH", "players/me", json={"name": "New", "settings": {"hands": 4}})

    ada.press("New match")
    expect(ada.dialog).to_contain_text("changed elsewhere, to: 4 hands · Normal")
    ada.confirm("Play")

    expect(ada.cards).to_have_count(13)
    [match] = ada.call("GET", "matches")["items"]
    assert (match["seats"]["south"]["name"], match["settings"]["hands"]) == ("New", 4)
    assert ada.call("GET", "players/me") == newer


def test_a_player_whom_the_server_forgets_for_a_while_comes_back(ada):
    def as_if_on_another_database(unknown):
        def answer(route):
            if unknown not in route.request.headers.get("authorization", ""):
                return route.fallback()
            return route.continue_(headers={"authorization": "Bearer unknown"})

        ada.page.unroute("**/v1/**")
        ada.page.route("**/v1/**", answer)
        ada.page.goto("about:blank")
        ada.arrive()

    ada.arrive()
    name_field(ada).fill("Ada")
    ada.press("New match")
    expect(ada.cards).to_have_count(13)
    first = token_of(ada)

    as_if_on_another_database(first)
    expect(ada.page.get_by_text("does not know the player")).to_be_visible()
    ada.press("New match")
    expect(ada.cards).to_have_count(13)
    second = token_of(ada)

    as_if_on_another_database(second)
    expect(ada.dialog).to_contain_text("This browser now plays as Ada.")
    ada.confirm("Close")
    expect(name_field(ada)).to_have_value("Ada")
    expect(link(ada, "Continue")).to_be_visible()
    assert token_of(ada) == first != second
    ada.forgive_failed_requests()


@pytest.mark.parametrize(
    "block",
    [
        "Storage.prototype.setItem = () => { throw new Error('full'); }",
        """for (const name of ["localStorage", "sessionStorage"])
            Object.defineProperty(window, name, { get() { throw new Error("blocked"); } })""",
    ],
    ids=["full", "blocked"],
)
def test_with_no_storage_the_page_works_and_warns_before_a_reload(ada, block):
    ada.page.add_init_script(block)
    ada.arrive()
    expect(ada.page.get_by_text("Reloading or closing it loses your matches")).to_be_visible()
    ada.press("New match")
    expect(ada.cards).to_have_count(13)

    with ada.page.expect_event("dialog") as question:
        ada.page.evaluate("setTimeout(() => location.reload(), 0)")
    assert question.value.type == "beforeunload"
    question.value.dismiss()
    ada.play_a_card()


def test_a_link_brings_a_second_device_to_the_same_player(ada, bo):
    ada.become_a_player("Ada")
    match = ada.call("POST", "matches")
    ada.arrive()
    link(ada, "Another device").click()
    ada.press("Make a link")
    address = ada.page.get_by_label("Link for your other device").input_value()
    assert address.startswith(f"{ada.url}/play#player=")
    assert token_of(ada) not in address

    bo.arrive()
    name_field(bo).fill("Bo")
    name_field(bo).press("Enter")
    expect(bo.page.get_by_text("Saved")).to_be_visible()
    bo.page.goto(address)
    expect(bo.page.get_by_text("This link is for Ada")).to_be_visible()
    expect(bo.page.get_by_text("This browser now plays as Bo")).to_be_visible()
    bo.press("Use this player")
    expect(link(bo, "Continue")).to_have_attribute("href", re.compile(match["id"]))
    expect(name_field(bo)).to_have_value("Ada")
    assert "player" not in bo.page.url

    link(bo, "Another device").click()
    bo.press("Play as Bo")
    expect(name_field(bo)).to_have_value("Bo")
    expect(link(bo, "Continue")).to_have_count(0)
