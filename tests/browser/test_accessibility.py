"""Every screen, at both sizes, under axe-core. The API's own page is looked at too."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP, FOLLOW_SUIT, PHONE


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_no_screen_has_a_serious_fault(new_visitor, viewport):
    ada = new_visitor(viewport)

    def audit(sign):
        expect(sign).to_be_visible()
        assert ada.faults() == []

    ada.sit(settings={"preset": "traditional_honours", "rubber": True}, setup=FOLLOW_SUIT)
    audit(ada.playable)
    ada.press("Two of hearts")
    audit(ada.page.locator("#trick .winner"))
    ada.press("Next trick")
    for name in ("Previous trick", "Menu"):
        ada.press(name)
        audit(ada.dialog)
        ada.page.keyboard.press("Escape")
    ada.press("Pause")
    audit(ada.button("Resume"))
    ada.press("Resume")
    expect(ada.panel).to_be_hidden()
    ada.finish_hand_elsewhere()
    audit(ada.button("Next hand"))

    ada.choose_from_menu("Back to the start")
    audit(ada.page.get_by_role("link", name="Continue"))
    for name in ("Settings", "How to play"):
        ada.press(name)
        audit(ada.dialog)
        ada.page.keyboard.press("Escape")
    ada.press("Invite friends")
    audit(ada.page.get_by_label("Link for west"))


def test_the_page_links_to_docs_that_render(ada):
    ada.arrive()
    ada.page.get_by_role("link", name="API docs").click()
    expect(ada.button("/plays Play a card")).to_be_visible()
