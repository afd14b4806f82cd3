"""Continuing a match, and requests that fail."""

import re

from playwright.sync_api import expect

from tests.browser.visitor import one_suit_each


def test_continue_restores_the_match_after_a_reload_and_new_settings(ada):
    ada.arrive()
    ada.press("New match")
    ada.play_a_card()
    expect(ada.button("Next trick")).to_be_enabled()  # or the reload could cut off the play
    table, hand = ada.page.url, ada.hand()

    ada.page.reload()
    ada.press("Resume")
    expect(ada.trick).to_have_count(4)
    assert ada.hand() == hand

    ada.choose_from_menu("Back to the start")
    ada.press("Settings")
    ada.page.get_by_label("Preset").select_option("Rotation 4 hands")
    ada.page.get_by_label("Difficulty").select_option("Easy")
    ada.press("Save")
    expect(ada.button("Settings")).to_contain_text("Easy")
    ada.arrive()
    expect(ada.button("Settings")).to_contain_text("4 hands · Trump in turn · Easy")

    ada.page.get_by_role("link", name="Continue").click()
    expect(ada.page.locator("#progress")).to_have_text("Hand 1 · First to 5")
    assert (ada.page.url, ada.hand()) == (table, hand)
    assert {*ada.page.evaluate("Object.keys(localStorage)")} == {
        "whist.player",
        "whist.known-matches",
    }

    ada.choose_from_menu("Restart")
    ada.dialog.get_by_role("button", name="Restart").click()
    expect(ada.cards).to_have_count(13)
    assert ada.page.url != table


def test_only_the_device_that_played_last_pauses_a_timed_match_by_leaving(ada, bo):
    def leave(device):
        pauses = []
        device.page.on("request", lambda sent: sent.url.endswith("/pause") and pauses.append(sent))
        device.choose_from_menu("Back to the start")
        expect(device.button("New match")).to_be_visible()
        return len(pauses)

    created = ada.sit(settings={"turn_seconds": 600}, setup=one_suit_each("spades"))
    token = ada.api.headers["Authorization"].removeprefix("Bearer ")
    bo.page.add_init_script(f"localStorage.setItem('whist.player', '{token}')")
    bo.open_table(created["id"])
    bo.press("Ace of spades")
    expect(ada.trick).to_have_count(4)

    assert leave(ada) == 0, "the other device has taken over"
    ada.open_table(created["id"])
    assert leave(ada) == 0, "this device only looked"
    ada.open_table(created["id"])
    assert leave(bo) == 1
    expect(ada.panel.get_by_role("heading")).to_have_text("Paused")


def test_a_play_whose_answer_is_lost_is_made_once(ada):
    keys = []

    def lose_the_first_answer(route):
        keys.append(route.request.headers["idempotency-key"])
        answer = route.fetch()
        route.abort() if len(keys) == 1 else route.fulfill(response=answer)

    ada.page.route("**/plays?*", lose_the_first_answer)
    ada.sit(setup=one_suit_each("spades"))
    with ada.page.expect_response("**/plays?*") as repeat:
        ada.press("Ace of spades")

    expect(ada.trick).to_have_count(4)
    assert repeat.value.headers["idempotent-replayed"] == "true"
    assert keys[0] == keys[1]
    assert ada.own_plays() == ["AS"]
    ada.forgive_failed_requests()


def test_the_table_outlasts_a_server_that_dies(start_server, new_visitor):
    server = start_server()
    ada = new_visitor(url=server.url)
    ada.sit(setup=one_suit_each("spades"))
    expect(ada.playable).to_have_count(13)

    server.kill()
    expect(ada.page.get_by_text("Reconnecting")).to_be_visible()
    ada.press("Ace of spades")
    expect(ada.dialog).to_contain_text("The server cannot be reached.")
    server.start()
    ada.press("Try again")

    expect(ada.trick).to_have_count(4)
    expect(ada.page.get_by_text("Reconnecting")).to_be_hidden()
    assert ada.own_plays() == ["AS"]
    ada.forgive_failed_requests()


def test_a_deleted_match_and_a_forgotten_player_have_a_way_on(ada):
    ada.sit()
    ada.api.delete(ada.match).raise_for_status()
    ada.api.delete("players/me").raise_for_status()

    expect(ada.dialog).to_contain_text(re.compile("no longer exists|no seat at this table"))
    ada.dialog.get_by_role("button", name="Back to the start").click()
    ada.press("New match")

    expect(ada.cards).to_have_count(13)
    ada.forgive_failed_requests()
