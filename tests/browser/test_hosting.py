"""What the host of a tournament can do on the page."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.browser.clubs import link, rows, says
from tests.support.client import ok
from tests.support.tournaments import Club, game_of

LONG_CLOCK = {"turn_seconds": 600}


def hosted_by(visitor, api, **body):
    club = Club(api, visitor.become_a_player("Ada"), **body)
    visitor.page.goto(f"{visitor.url}/play#tournament={club.id}")
    return club


def test_a_start_is_typed_and_edited_by_the_hosts_own_clock(new_visitor):
    ada = new_visitor(timezone_id="Asia/Tokyo")
    ada.become_a_player("Ada")
    start = (datetime.now(ZoneInfo("Asia/Tokyo")) + timedelta(days=2)).replace(hour=19, minute=30)
    ada.page.goto(f"{ada.url}/play#host")
    ada.page.get_by_label("Starts").fill("2020-01-01T19:30")
    ada.page.get_by_label("Let latecomers in").check()
    ada.press("Create the tournament")
    expect(ada.dialog).to_contain_text("Must be in the future")
    ada.confirm("Close")
    ada.page.get_by_label("Starts").fill(f"{start:%Y-%m-%dT%H:%M}")
    ada.press("Create the tournament")
    expect(ada.page.locator(".next-step")).to_contain_text("19:30")

    ada.press("Edit")
    expect(ada.dialog.get_by_label("Starts")).to_have_value(f"{start:%Y-%m-%dT%H:%M}")
    ada.dialog.get_by_label("Title").fill("Saturday")
    ada.dialog.get_by_label("Starts").fill(f"{start:%Y-%m-%d}T20:15")
    ada.confirm("Save")

    expect(ada.page.get_by_role("heading", name="Saturday")).to_be_visible()
    expect(ada.dialog).to_have_count(0)
    [drive] = ada.call("GET", "tournaments")["items"]
    assert drive["starts_at"].startswith(f"{start.astimezone(UTC):%Y-%m-%d}T11:15:00")
    assert drive["late_entry"]
    ada.forgive_failed_requests()


def test_a_removed_entrant_stays_out_until_the_host_lets_them_back_in(ada, bo, api):
    club = hosted_by(ada, api, format="duplicate", boards=2)
    bo.become_a_player("Bo")
    bo.page.goto(f"{bo.url}/play#tournament={club.id}&invite={club.invite}")
    bo.press("Enter the tournament")
    expect(rows(ada)).to_have_text(["Bo"])

    link(ada, "Manage entrants").click()
    ada.press("Remove")
    ada.confirm("Remove")
    says(bo, "The host has removed you.")
    expect(bo.button("Enter and play")).to_have_count(0)
    ada.page.reload()
    ada.press("Let back in")

    expect(bo.button("Play board 1 of 2")).to_be_visible()


def test_the_notice_board_follows_the_standings_until_its_link_is_replaced(ada, bo, api):
    club = hosted_by(ada, api, format="duplicate", boards=1)
    ada.press("Notice board")
    ada.confirm("Notice board")
    address = ada.page.get_by_label("Link for the notice board").input_value()
    ada.confirm("Close")
    club.invite = ada.page.get_by_label("Link to the tournament").input_value().rpartition("=")[2]
    bo.page.goto(address)
    says(bo, "Nobody has entered yet.")

    club.entrant("Cy").play_board()

    for reader in (ada, bo):
        expect(rows(reader).get_by_role("cell")).to_have_text(["1", "50.0"])
    expect(bo.page.locator("#page button.button")).to_have_text(["Standings as CSV"])
    ok(club.post("/close"))
    link(bo, "Board 1").click()
    link(bo, "Back").click()
    says(bo, "Final standings")
    ada.press("New links")
    ada.confirm("New links")
    expect(ada.page.locator("[aria-busy]")).to_have_count(0)
    bo.page.reload()
    expect(bo.dialog).to_contain_text("has been replaced")
    bo.forgive_failed_requests()


def test_a_host_watches_a_table_looks_back_and_closes_early(ada, bo, api):
    club = hosted_by(ada, api, format="drive", boards=3, settings=LONG_CLOCK)
    entrant = club.entrant("Bo")
    ok(club.post("/start"))
    link(ada, "Watch table 1").click()
    says(ada, "Bo to play…")
    game = game_of([entrant])
    game.play_until(lambda table: table["trick_number"] == 2)
    played = game.table()["previous_trick"]["plays"]
    expect(ada.page.locator(".watched").last.locator(".card")).to_have_count(len(played))
    game.finish()
    says(ada, "Finished")

    link(ada, "Back").click()
    ada.press("Previous round")
    expect(ada.page.locator(".drive-tables")).to_contain_text("Table 1 · Finished")
    bo.page.add_init_script(f"localStorage['whist.player'] = '{entrant.token}'")
    bo.page.goto(f"{bo.url}/play#tournament={club.id}")
    expect(bo.cards).to_have_count(13)
    ada.press("Close now")
    expect(ada.dialog).to_contain_text("after 1 whole round. Round 2 counts for nobody")
    ada.confirm("Close now")

    says(ada, "It ended early, so 1 round of 3 counts.")
    expect(bo.panel).to_contain_text("The tournament has closed, so this hand does not count.")
    ada.press("Next round")
    expect(ada.page.locator(".drive-tables")).to_contain_text("Table 1 · Broken off")
