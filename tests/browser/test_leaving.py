"""Leaving a table, and getting on without someone who has gone."""

from playwright.sync_api import expect

from tests.browser.network import delayed, dropped
from tests.support.client import Api, ok

OPEN = {"controller": "open"}
DAY = 24 * 3600


def let_go_away(game, seat, let_time_pass):
    while not (table := game.table())["seats"][seat]["away"]:
        let_time_pass(DAY + 21) if table["to_play"] == seat else game.step(table)


def test_a_guest_gets_on_without_the_host_and_is_told_what_leaving_costs(ada, let_time_pass):
    token = ada.become_a_player("Ada")
    with Api(ada.url) as api:
        seats = {"south": {"name": "Bo"}, "west": OPEN, "north": OPEN}
        game = api.create(control="shared", seats=seats, settings={"turn_seconds": DAY})
        ok(game.join("west", token))
        ada.open_table(game.id, "west")
        ada.press("Use a computer")
        ada.confirm("Use a computer")
        expect(ada.cards).to_have_count(13)

        game.play_until(lambda table: table["to_play"] == "south")
        expect(ada.status).to_contain_text("Bo to play")
        ada.choose_from_menu("Seats")
        expect(ada.dialog).to_contain_text("Each turn has 1 day. Whoever misses two turns in a row")
        ada.confirm("Close")

        let_go_away(game, "south", let_time_pass)
        with dropped(ada.page, "GET", "**/leaving-cost"):
            ada.choose_from_menu("Leave the table")
            expect(ada.dialog).to_contain_text("The server cannot be reached.")
        ada.confirm("Try again")
        expect(ada.dialog).to_contain_text("Nobody else is playing, so leaving is not a loss.")
        ok(game.move("south", "return"))

    ada.confirm("Leave the table")
    expect(ada.dialog).to_contain_text("Other people are playing, so leaving counts as a loss.")
    assert ada.call("GET", "players/me")["record"]["lost"] == 0
    ada.confirm("Leave the table")

    ada.page.get_by_role("link", name="Lost You left").click()
    expect(ada.dialog).to_contain_text("while others were playing, which counted as a loss.")
    ada.forgive_failed_requests()


def test_a_result_says_who_is_away_and_they_can_still_join_the_rematch(ada, bo, let_time_pass):
    with Api(ada.url) as api:
        settings = {"hands": 1, "turn_seconds": DAY}
        host = ada.become_a_player("Ada")
        game = api.create(host, control="shared", seats={"west": OPEN}, settings=settings)
        ok(game.join("west", bo.become_a_player("Bo")))
        let_go_away(game, "west", let_time_pass)
        game.finish()
    ada.open_table(game.id)
    expect(ada.panel).to_contain_text("Bo is away, so a rematch would not wait for them.")
    ada.press("Rematch")
    expect(ada.playable.first).to_be_visible()
    expect(ada.page.locator(".seat.left")).to_contain_text("Away")

    bo.open_table(game.id, "west")
    bo.press("Go to the rematch")
    expect(ada.status).to_contain_text("Bo is back.")


def test_a_quick_table_is_given_up_by_going_away_and_never_at_an_unseen_cost(ada, let_time_pass):
    def find_players():
        ada.press("Quick match")
        expect(ada.panel.get_by_role("heading")).to_have_text("Finding players")

    ada.become_a_player("Ada")
    ada.arrive()
    find_players()
    ada.page.reload()
    expect(ada.panel.get_by_role("heading")).to_have_text("Finding players")
    ada.page.go_back()
    expect(ada.button("Quick match")).to_be_visible()
    assert ada.call("GET", "matches")["items"] == []

    find_players()
    match = f"matches/{ada.call('GET', 'matches')['items'][0]['id']}"
    version = ada.call("GET", match)["version"]
    ada.page.goto(f"{ada.url}/v1/presets")
    ada.api.get(match, params={"after": version, "wait": 30})  # until the seat has gone
    assert ada.call("GET", "matches")["items"] == []

    ada.arrive()
    find_players()
    with Api(ada.url) as api:
        ok(api.send_as("POST", "/v1/quick-match", api.new_player()["token"]))
    with delayed(ada.page, "POST", "**/leave") as waiting:
        with ada.page.expect_request("**/leave"):
            ada.press("Leave")
        let_time_pass(21)
        expect(ada.cards).to_have_count(13)
        assert waiting
    expect(ada.dialog).to_contain_text("leaving counts as a loss")
    ada.confirm("Cancel")
    assert ada.call("GET", "players/me")["record"]["played"] == 0
    ada.forgive_failed_requests()
