"""A club's series, and the daily deal."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.browser.clubs import downloaded, link, play_out, rows, says
from tests.browser.network import dropped
from tests.support.client import ok
from tests.support.tournaments import Series

SEASON, TODAY = re.compile("The season.s table"), re.compile("Today.s deal")
TITLE = "Пятница; вист, <b>клуб</b> " + "長" * 40


def test_a_series_is_hosted_joined_played_and_added_up(new_visitor):
    ada, bo = new_visitor(timezone_id="Asia/Tokyo"), new_visitor(timezone_id="UTC")
    day = datetime.now(ZoneInfo("Asia/Tokyo")) + timedelta(days=2)
    ada.become_a_player("Ada")
    bo.become_a_player("Bo")
    ada.page.goto(f"{ada.url}/play#host")
    ada.page.get_by_role("radio", name="Duplicate").check()
    ada.page.get_by_label("Title").fill(TITLE)
    ada.page.get_by_label("Repeat").select_option("week")
    ada.page.get_by_label("Starts").fill(f"{day:%Y-%m-%d}T19:30")
    ada.page.get_by_label("Number of events").fill("3")
    ada.page.get_by_label("Boards", exact=True).fill("1")
    ada.press("Create the series")
    bo.page.goto(ada.page.get_by_label("Link to the series").input_value())
    bo.press("Join the series")
    says(bo, "The next event starts on")
    assert "invite" not in bo.page.url

    bo.arrive()
    expect(link(bo, TITLE)).to_contain_text("10:30")
    calendar = downloaded(bo, "Add to calendar")
    assert max(len(line.encode()) for line in calendar.split("\r\n")) <= 75
    unfolded = calendar.replace("\r\n ", "")
    starts = [f"{day + timedelta(weeks=week):%Y%m%d}T103000Z" for week in range(3)]
    assert re.findall("DTSTART:(.*)\r", unfolded) == starts
    assert "SUMMARY:Пятница\\; вист\\, <b>клуб</b> 長" in unfolded
    link(bo, TITLE).click()
    bo.press("Enter this event")
    says(bo, "You are in. It starts on")

    link(ada, "Go to the event").click()
    ada.press("Start now")
    ada.confirm("Start now")
    bo.press("Play board 1 of 1")
    play_out(bo)
    ada.press("Close now")
    ada.confirm("Close now")
    says(ada, "It is over.")
    link(ada, SEASON).click()

    expect(rows(ada).locator("th, td")).to_have_text(["1 Bo", "1", "50.0"])
    expect(ada.button("Enter this event")).to_be_visible()
    assert downloaded(ada, "Standings as CSV").startswith("\ufeffrank,handle,name")


def test_a_host_edits_a_series_removes_a_member_and_deletes_it(ada, bo, api):
    series = Series(api, ada.become_a_player("Ada"))
    ok(series.join(bo.become_a_player("Bo")))
    ada.page.goto(f"{ada.url}/play#series={series.id}")
    ada.press("Edit")
    ada.dialog.get_by_label("Title").fill("Winter league")
    ada.dialog.get_by_label("Best results that count").fill("6")
    with dropped(ada.page, "PATCH", "**/v1/series/*"):
        ada.confirm("Save")
        expect(ada.button("Try again")).to_be_visible()
    ada.press("Try again")
    expect(ada.page.get_by_role("heading", name="Winter league")).to_be_visible()
    assert ok(series.get())["best_of"] == 6

    link(ada, "Manage members").click()
    ada.press("Remove")
    ada.confirm("Remove")
    expect(ada.button("Let back in")).to_be_visible()
    bo.page.goto(f"{bo.url}/play#series={series.id}")
    expect(bo.dialog).to_contain_text("You are not a member")
    ada.press("Let back in")
    expect(ada.button("Remove")).to_be_visible()
    bo.page.reload()
    bo.press("Leave the series")
    bo.confirm("Leave the series")
    expect(link(bo, "Host a tournament")).to_be_visible()
    assert ok(series.get("/members"))["items"] == []

    link(ada, "Back").click()
    ada.press("Delete")
    ada.confirm("Delete")
    expect(link(ada, "Host a tournament")).to_be_visible()
    assert ada.call("GET", "series")["items"] == []
    for visitor in (ada, bo):
        visitor.forgive_failed_requests()


def test_a_newcomer_plays_todays_deal_and_begins_a_streak(ada):
    ada.arrive()
    ada.press(TODAY)
    ada.press("Play board 1 of 4")
    expect(ada.page.locator("#progress")).to_have_text("Daily deal · Board 1 of 4")
    token = ada.page.evaluate("localStorage['whist.player']")
    ada.api.headers["Authorization"] = f"Bearer {token}"
    play_out(ada)

    ada.arrive()
    expect(ada.button(TODAY)).to_contain_text("1 of 4 played · Your streak: 1 day")
    ada.press(TODAY)
    expect(ada.button("Play board 2 of 4")).to_be_visible()
    link(ada, SEASON).click()
    says(ada, "deal is open until")
    last_month = datetime.fromisoformat(ada.call("GET", "series/daily")["season"] + "-01")
    last_month -= timedelta(days=1)
    ada.press(f"{last_month:%B %Y}")
    expect(ada.page.get_by_role("heading", name=f"{last_month:%B %Y}")).to_be_visible()
