"""Hosting, entering and playing drives and duplicates."""

import re

from playwright.sync_api import expect

from tests.browser.clubs import downloaded, link, play_out, rows
from tests.browser.network import dropped, unanswered
from tests.browser.visitor import SIDEWAYS
from tests.support.client import ok
from tests.support.tournaments import Club, Entrant, in_seconds
from whist_api.runtime.clock import system_time

HTML = "<b>Bo</b>"
# In the first board South holds every heart, and hearts are trump. The third has no whole deal.
BOARDS = b"""[Board "1"]
[Deal "S:.AKQJT98765432.. AKQJT98765432... ..AKQJT98765432. ...AKQJT98765432"]

[Board "2"]
[Deal "N:A64.J98742.T64.Q K7.KQ65.Q875.J94 J982.T3.A3.KT852 QT53.A.KJ92.A763"]

[Board "3"]
"""


def choose_file(visitor, content):
    file = {"name": "club.pbn", "mimeType": "text/plain", "buffer": content}
    visitor.page.get_by_label("PBN file").set_input_files(file)


def test_a_duplicate_from_a_pbn_file_is_hosted_shared_played_and_scored(ada, new_visitor):
    bo = new_visitor(SIDEWAYS)
    ada.become_a_player("Ada")
    ada.arrive()
    link(ada, "Tournaments").click()
    link(ada, "Host a tournament").click()
    ada.page.get_by_role("radio", name="Duplicate").check()
    choose_file(ada, BOARDS)
    expect(ada.page.get_by_text("The file has 2 boards. 1 game had no whole deal.")).to_be_visible()
    with unanswered(ada.page, "POST", "**/entries"):
        ada.press("Create the tournament")
        expect(ada.dialog).to_be_visible()
    ada.confirm("Try again")
    address = ada.page.get_by_label("Link to the tournament").input_value()
    assert len(ada.call("GET", "tournaments")["items"]) == 1

    bo.become_a_player()
    bo.page.goto(address)
    expect(bo.page.get_by_role("heading", name=re.compile("Ada.s duplicate"))).to_be_visible()
    expect(bo.page.get_by_text("Prearranged")).to_be_visible()
    bo.page.get_by_label("Your name").fill(HTML)
    bo.key("Enter")
    expect(rows(ada)).to_have_text(["Ada (you)", HTML])
    expect(bo.button("Play board 1 of 2")).to_be_visible()
    expect(bo.button("Close now")).to_have_count(0)
    assert "invite" not in bo.page.url

    ada.press("Play board 1 of 2")
    expect(ada.button("Ace of hearts")).to_be_visible()
    play_out(ada)
    link(ada, "Back to the tournament").click()
    expect(ada.button("Play board 2 of 2")).to_be_visible()
    expect(link(bo, "Board 1")).to_have_count(0)
    bo.press("Play board 1 of 2")
    expect(bo.cards).to_have_count(13)
    bo.arrive()
    link(bo, "Continue").click()
    bo.choose_from_menu("Back to the tournament")
    bo.press("Withdraw")
    expect(bo.dialog).to_contain_text("The board that you have begun will count as no tricks.")
    bo.confirm("Withdraw")
    expect(bo.page.get_by_text("You have withdrawn.")).to_be_visible()
    link(bo, "Back").click()
    expect(link(bo, "s duplicate")).to_contain_text("Withdrawn")
    bo.page.goto(address)
    expect(bo.page.get_by_text("You have withdrawn.")).to_be_visible()
    expect(rows(bo).last).to_contain_text("Withdrawn")

    link(ada, "Board 1").click()
    expect(ada.page.get_by_role("region", name="South").locator(".hearts span span")).to_have_count(
        13
    )
    expect(rows(ada).locator("th, td")).to_have_text(["Ada (you)", "13", "2", HTML, "0", "0"])
    link(ada, "Back").click()
    ada.press("Close now")
    ada.confirm("Close now")
    expect(ada.page.get_by_text("It is over, and you came 1st.")).to_be_visible()
    expect(rows(ada).first.get_by_role("cell")).to_have_text(["1", "13", "100.0"])
    spreadsheet = downloaded(ada, "Standings as CSV")
    assert spreadsheet.startswith("\ufeffrank,")
    assert ",Ada,1,13,100.0," in spreadsheet
    assert downloaded(ada, "Boards as PBN").count("[Deal ") == 2
    expect(link(bo, "Board 2")).to_be_visible()

    ada.press("Delete")
    ada.confirm("Delete")
    expect(link(ada, "Host a tournament")).to_be_visible()
    assert ada.call("GET", "tournaments")["items"] == []
    ada.forgive_failed_requests()


def test_a_file_with_no_deals_is_refused_and_never_shuffled_over(ada):
    ada.become_a_player()
    ada.page.goto(f"{ada.url}/play#host")
    ada.page.get_by_role("radio", name="Duplicate").check()
    for content, why in [(b"%" * (2**20 + 1), "larger than 1 MiB"), (b'[Board "1"]', "deal")]:
        choose_file(ada, content)
        expect(ada.page.get_by_text(re.compile(f"cannot be used.*{why}"))).to_be_visible()
    ada.press("Create the tournament")
    ada.confirm("Close")
    assert ada.call("GET", "tournaments")["items"] == []

    ada.press("Remove the file")
    ada.press("Create the tournament")

    expect(ada.button("Play board 1 of 8")).to_be_visible()
    ada.forgive_failed_requests()


def test_a_drive_takes_its_players_to_each_round_as_it_comes(ada, bo):
    ada.become_a_player("Ada")
    bo.become_a_player("Bo")
    ada.page.goto(f"{ada.url}/play#host")
    expect(ada.page.get_by_role("heading", name="Host a tournament")).to_be_focused()
    for key in ["Tab", "Tab", *"Friday"]:
        ada.key(key)
    ada.page.get_by_label("Rounds").fill("2")
    for key in ["Tab", "Tab", "Tab", "End", "Tab", "Tab", "Enter"]:  # a long clock, and create
        ada.key(key)
    bo.page.goto(ada.page.get_by_label("Link to the tournament").input_value())
    expect(bo.page.get_by_text("Drive of 2 rounds")).to_be_visible()
    bo.press("Enter the tournament")
    expect(bo.page.get_by_text("you will be taken to your table")).to_be_visible()
    expect(rows(ada)).to_have_count(2)

    ada.press("Start the drive")
    expect(ada.dialog).to_contain_text("2 players have entered. Nobody can enter after this.")
    ada.confirm("Start the drive")

    expect(bo.page.locator("#progress")).to_have_text("Friday · Round 1 of 2 · Table 1")
    first = play_out(ada, bo)
    for visitor in (ada, bo):
        expect(visitor.dialog).to_contain_text("Round 2 is dealt")
    ada.confirm("Go to your table")
    bo.key("Escape")
    link(bo, "Back to the tournament").click()
    expect(bo.page.locator(".drive-tables")).to_contain_text("Table 1 · Playing")
    bo.press("Play round 2")
    expect(ada.cards).to_have_count(13)
    second = play_out(ada, bo)
    assert first["id"] != second["id"]
    expect(ada.panel).to_contain_text("The standings are on the tournament")

    link(ada, "Back to the tournament").click()
    expect(ada.page.get_by_role("heading", name="Final standings")).to_be_visible()
    [drive] = ada.call("GET", "tournaments")["items"]
    you = ada.call("GET", f"tournaments/{drive['id']}/standings")["you"]
    expect(ada.page.locator(".own td")).to_have_text(["2", str(you["tricks"])])
    expect(ada.page).to_have_title("Friday · Whist")
    assert drive["movement"] == "balanced"
    ada.arrive()
    expect(ada.page.locator("#history li").first).to_contain_text("Tricks: we")


def test_an_entrant_who_is_cut_off_is_told_and_still_reaches_the_table(ada, new_visitor, api):
    club = Club(api, format="drive", boards=1, settings={"turn_seconds": 600})
    address = f"{ada.url}/play#tournament={club.id}&invite={club.invite}"
    ada.page.goto(address[:-3])
    expect(ada.dialog).to_contain_text("cut short")
    ada.page.goto(address)
    ada.press("Enter the tournament")
    expect(rows(ada)).to_have_text(["You"])

    with dropped(ada.page, "GET", "**/v1/tournaments/**"):
        club.entrant("Bo").withdraw()  # which ends the request that was already waiting
        expect(ada.page.get_by_text("Reconnecting")).to_be_visible()
    expect(ada.page.get_by_text("Reconnecting")).to_be_hidden()
    with unanswered(ada.page, "POST", "**/next?wait=0*"):
        ok(club.post("/start"))
    expect(ada.cards).to_have_count(13)
    ada.forgive_failed_requests()

    latecomer = new_visitor()
    latecomer.page.goto(address)
    expect(latecomer.page.get_by_text("It has started, and takes no more entries.")).to_be_visible()
    expect(latecomer.page.get_by_label("Your name")).to_have_count(0)


def test_part_of_a_file_is_played_under_the_clubs_own_numbers(ada):
    deal = BOARDS.split(b"\n")[4]
    rotations = [deal.replace(b"N:", f"{seat}:".encode()) for seat in "NESW"]
    games = [b'[Board "%d"]\n%s\n' % game for game in enumerate(rotations, start=13)]
    ada.become_a_player("Ada")
    ada.page.goto(f"{ada.url}/play#host")
    ada.page.get_by_role("radio", name="Duplicate").check()
    ada.page.get_by_label("Trump").select_option("turn_up")
    choose_file(ada, b"\n".join(games))

    ada.page.get_by_label("Last board").select_option(label="14")
    ada.page.get_by_label("First board").select_option(label="15")
    expect(ada.page.get_by_label("Last board").locator(":checked")).to_have_text("15")
    ada.page.get_by_label("Last board").select_option(label="16")
    expect(ada.page.get_by_label("Boards", exact=True)).to_be_hidden()
    expect(ada.page.get_by_label("Trump")).to_have_value("rotation")
    ada.press("Create the tournament")

    ada.press("Play board 15 (1 of 2)")
    expect(ada.page.locator("#progress")).to_contain_text("Board 15 (1 of 2)")
    play_out(ada)
    link(ada, "Back to the tournament").click()
    link(ada, "Board 15").click()
    expect(ada.page.get_by_role("heading", name="Board 15 (1 of 2)")).to_be_visible()


def test_an_entrant_on_the_start_screen_is_called_to_a_drive_that_starts_by_itself(ada, api):
    token = ada.become_a_player("Ada")
    club = Club(api, format="drive", boards=2, starts_at=in_seconds(system_time, 3600))
    ok(club.enter(token))
    ada.arrive()

    ok(club.edit(starts_at=in_seconds(system_time, 1)))

    expect(ada.dialog).to_contain_text("Round 1 is dealt")
    ada.confirm("Go to your table")
    expect(ada.cards).to_have_count(13)


def test_one_whose_table_ends_last_is_taken_from_the_tournament_to_the_next_round(ada, api):
    token = ada.become_a_player("Ada")
    club = Club(api, format="drive", boards=2, settings={"turn_seconds": 600})
    entrant = Entrant(club, token, ok(club.enter(token))["id"])
    ok(club.post("/start"))
    ada.page.goto(f"{ada.url}/play#tournament={club.id}")
    expect(ada.cards).to_have_count(13)
    ada.choose_from_menu("Back to the tournament")
    expect(ada.button("Play round 1")).to_be_visible()

    entrant.play_board()

    expect(ada.page.locator("#progress")).to_contain_text("Round 2 of 2")
    expect(ada.cards).to_have_count(13)


def test_an_absentee_is_not_waited_for_until_they_say_that_they_are_back(ada, api, let_time_pass):
    token = ada.become_a_player("Ada")
    club = Club(api, format="drive", boards=3, settings={"turn_seconds": 600})
    ok(club.enter(token))
    other = club.entrant("Bo")
    ok(club.post("/start"))
    game, seat = other.game(), other.next()["seat"]
    while not game.table()["ended_at"]:
        if game.table()["waiting_for"] == [seat]:
            game.step()
        else:
            let_time_pass(601)
    assert other.next(wait=10)["board"] == 2

    ada.page.goto(f"{ada.url}/play#tournament={club.id}")
    expect(rows(ada).last).to_contain_text("Absent")
    assert ok(club.get("", token))["your_entry"]["away"]
    ada.press(re.compile("I.m back"))

    expect(ada.page.locator("#progress")).to_contain_text("Round 2 of 3")
    assert not ok(club.get("", token))["your_entry"]["away"]
