"""Phrases appear by the seat, in the reader's language, unless they are muted or blocked."""

from playwright.sync_api import expect

from tests.browser.network import dropped
from tests.browser.visitor import SMALLEST

BUBBLE_MS = 6000


def test_two_people_talk_across_languages_and_one_mutes_and_blocks(new_visitor):
    ada, bo = new_visitor(SMALLEST), new_visitor(locale="es")
    seats = {"south": {"name": "Ada"}, "west": {"controller": "open"}}
    bo.take_seat(ada.sit(control="shared", seats=seats), "west", "Bo")
    for visitor in (ada, bo):
        expect(visitor.cards).to_have_count(13)
        visitor.hold(BUBBLE_MS)
    bubbles = ada.page.locator(".bubble")

    def bo_says(phrase):
        bo.call("POST", f"{bo.match}/seats/west/say", json={"phrase": phrase})

    def ada_says(text):
        ada.press("Say something")
        ada.confirm(text)
        expect(ada.log).to_contain_text(f"You say: {text}")

    def set_muted(is_muted):
        ada.press("Say something")
        ada.dialog.get_by_label("Mute the other players").set_checked(is_muted)
        ada.confirm("Close")

    ada_says("Good luck!")
    expect(bo.page.locator(".seat.right .bubble")).to_contain_text("¡Buena suerte!")
    expect(bo.log).to_contain_text("Ada dice: ¡Buena suerte!")
    bo_says("thanks")
    expect(ada.page.locator(".seat.left .bubble")).to_contain_text("Thank you!")
    assert ada.faults() == []

    ada.press("Pause")
    expect(ada.page.locator("#bubbles .bubble", has_text="Bo")).to_be_visible()
    ada.hold()
    expect(bubbles).to_have_count(0)

    set_muted(True)
    ada.page.reload()
    expect(ada.panel).to_be_visible()
    ada.hold(BUBBLE_MS)
    bo_says("sorry")
    ada_says("One moment, please.")
    set_muted(False)
    bo_says("take_your_time")
    expect(ada.log).to_contain_text("Bo says: Take your time.")
    expect(ada.log).not_to_contain_text("Sorry!")

    handle = bo.call("GET", "players/me")["handle"]
    ada.api.put(f"players/me/blocks/{handle}").raise_for_status()
    with ada.page.expect_response(f"**/v1/profiles/{handle}"):
        bo_says("goodbye")
    with dropped(ada.page, "POST", "**/say"):
        ada.press("Say something")
        ada.confirm("Good game!")
        expect(ada.dialog).to_contain_text("That did not work")
    ada.confirm("Try again")
    expect(ada.log).to_contain_text("You say: Good game!")
    expect(ada.log).not_to_contain_text("Goodbye!")
    ada.forgive_failed_requests()
