"""The player's own handle, devices and data, moderation, and names that look alike."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.network import dropped
from tests.support.client import Api, ok
from tests.support.platforms import new_key
from tests.support.tournaments import Club


def open_own_tab(visitor):
    visitor.press("Settings")
    visitor.page.get_by_role("radio", name="You").check()


def download(visitor):
    with visitor.page.expect_download() as saved:
        visitor.press("Download my data")
    return json.loads(Path(saved.value.path()).read_text())


def answer(visitor, label):
    visitor.page.locator("dialog.brief").get_by_role("button", name=label).click()


def test_a_player_cuts_a_device_off_and_downloads_and_deletes_their_data(ada, bo):
    ada.arrive()
    open_own_tab(ada)
    expect(ada.dialog).to_contain_text("Nothing is stored about you yet.")
    ada.press("Cancel")
    ada.page.get_by_label("Your name").fill("Ada")
    ada.page.get_by_role("link", name="Another device").click()
    ada.press("Make a link")
    bo.page.goto(ada.page.get_by_label("Link for your other device").input_value())
    bo.press("Use this player")
    bo.press("New match")
    expect(bo.cards).to_have_count(13)

    ada.arrive()
    with dropped(ada.page, "GET", "**/players/me/tokens"):
        open_own_tab(ada)
        expect(ada.dialog).to_contain_text("The server cannot be reached.")
    ada.press("Try again")
    expect(ada.dialog.get_by_role("listitem")).to_have_count(2)
    ada.press("Cut off")
    answer(ada, "Cut off")
    expect(ada.dialog.get_by_role("listitem")).to_contain_text(["This device"])
    expect(ada.dialog.get_by_role("listitem")).to_have_count(1)
    expect(bo.dialog).to_be_visible()

    exported = download(ada)
    assert (exported["player"]["name"], len(exported["matches"])) == ("Ada", 1)
    expect(ada.dialog).to_contain_text(exported["player"]["handle"])
    ada.press("Delete my data")
    answer(ada, "Delete my data")
    expect(ada.dialog).to_contain_text("Your data is deleted")
    ada.confirm("Close")
    ada.page.reload()
    expect(ada.page.get_by_label("Your name")).to_have_value("")
    expect(ada.page.locator("#history, #name-form .warning")).to_have_text([""])
    for visitor in (ada, bo):
        visitor.forgive_failed_requests()


def test_a_player_sees_that_they_are_renamed_suspended_and_restored(ada, server, start_app):
    key = new_key(start_app(WHIST_DATABASE_URL=f"sqlite:///{server.folder}/whist.db"))
    ada.api.headers["Authorization"] = f"Bearer {key}"
    ada.become_a_player("Rude")
    me = ada.call("GET", "players/me")

    def moderate(**changes):
        ada.call(
            "PATCH", f"players/{me['id']}", json=changes, headers={"Authorization": f"Bearer {key}"}
        )

    ada.arrive()
    moderate(name="Guest", name_locked=True)
    name = ada.page.get_by_label("Your name")
    name.fill("Ruder")
    name.press("Enter")
    expect(name).to_have_value("Guest")
    expect(name).not_to_be_editable()
    ada.press("New match")
    expect(ada.cards).to_have_count(13)

    moderate(suspended=True)
    expect(ada.page.get_by_role("heading", name="You are suspended")).to_be_visible()
    ada.page.goto(ada.url)
    expect(ada.page.locator("#page")).to_contain_text(me["handle"])
    assert download(ada)["player"]["suspended"]
    moderate(suspended=False)
    ada.page.reload()
    expect(ada.page.get_by_text("Set by a moderator")).to_be_visible()
    ada.forgive_failed_requests()


def test_twins_and_computers_can_be_told_apart(ada):
    people = {"west": "Sam", "north": "Computer", "east": "SAM"}
    seats = {seat: {"controller": "client", "name": name} for seat, name in people.items()}
    ada.sit(seats=seats)
    plates = ada.page.locator(".plate bdi")
    expect(plates).to_have_text(["“Computer”", "Sam (West)", "SAM (East)", "You"])

    token = ada.api.headers["Authorization"].removeprefix("Bearer ")
    with Api(ada.url) as api:
        drive = Club(api, token, format="drive", boards=1, settings={"turn_seconds": 600})
        for name in [*people.values(), "Bo"]:
            drive.entrant(name)
        ok(drive.post("/start"))
        handles = {row["name"]: row["handle"] for row in drive.standings().values()}
    ada.page.goto(f"{ada.url}/play#tournament={drive.id}")
    for part in (".results", ".drive-tables"):
        for name in people.values():
            expect(ada.page.locator(part)).to_contain_text(handles[name])
        expect(ada.page.locator(part)).not_to_contain_text(handles["Bo"])
