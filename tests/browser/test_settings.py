"""Settings, and How to play."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.network import dropped


@pytest.fixture
def field(ada):
    """Ada has the settings open. Gives her fields by their labels."""
    ada.become_a_player()
    ada.arrive()
    ada.press("Settings")
    roles = ada.dialog.locator("select, input")
    return lambda name: ada.dialog.get_by_label(re.compile(f"^{name}")).and_(roles)


def saved(visitor):
    return visitor.call("GET", "players/me")["settings"]


def test_they_offer_what_the_api_does_and_explain_each_choice(ada, field):
    def offered(name):
        values = []
        for option in field(name).locator("option:enabled").all():
            values += field(name).select_option(option.get_attribute("value"))
            expect(field(name)).to_have_accessible_description(re.compile(r"\w.{20,}\.$"))
        return values

    schemas = ada.api.get(f"{ada.url}/openapi.json").json()["components"]["schemas"]
    assert offered("Preset") == [preset["name"] for preset in ada.call("GET", "presets")["items"]]
    assert offered("Trump") == schemas["TrumpRule"]["enum"]
    assert offered("Honours") == schemas["HonoursRule"]["enum"]
    assert offered("Difficulty") == schemas["Difficulty"]["enum"]
    assert offered("Length") == [
        *(f"target {points}" for points in schemas["Target"]["enum"]),
        *(f"hands {count}" for count in schemas["HandCount"]["enum"]),
    ]

    ada.press("Cancel")
    ada.press("How to play")
    for sentence in ("Any trump beats", "is called ruffing", "A rubber is the best of three"):
        expect(ada.dialog).to_contain_text(sentence)


def test_a_choice_that_does_not_fit_is_set_aside_until_it_does(ada, field):
    honours = field("Honours").locator("option:enabled")
    field("Preset").select_option("Traditional honours")
    field("Rubber").check()

    field("Length").select_option("Game to 7")
    expect(field("Honours")).to_have_value("none")
    expect(honours).to_have_text(["Not counted", "Capped"])
    field("Length").select_option("8 hands")
    expect(honours).to_have_text(["Not counted"])
    field("Wait").uncheck()
    for name in ("Rubber", "Allow undo"):
        expect(field(name)).to_be_disabled()
        expect(field(name)).not_to_be_checked()

    field("Length").select_option("Game to 5")
    ada.press("Save")
    expect(ada.button("Settings")).to_have_text(
        "Settings Best of three games to 5 · Traditional honours · Normal"
    )
    assert saved(ada).items() >= {"honours": "traditional", "rubber": True, "undo": False}.items()


def test_a_save_that_fails_keeps_the_edits_and_one_that_works_sends_only_those(ada, field):
    ada.call("PATCH", "players/me", json={"settings": {"hands": 4}})  # from another tab
    field("Difficulty").select_option("Hard")
    with dropped(ada.page, "PATCH", "**/players/me"):
        ada.press("Save")
        expect(ada.dialog.get_by_role("alert")).to_contain_text("Not saved.")
    expect(field("Difficulty")).to_have_value("hard")

    ada.press("Save")

    expect(ada.button("Settings")).to_contain_text("4 hands · Hard")
    assert saved(ada).items() >= {"hands": 4, "difficulty": "hard"}.items()
    ada.forgive_failed_requests()


def test_settings_saved_on_another_device_are_shown_and_then_dealt(ada, field):
    ada.press("Cancel")
    ada.call("PATCH", "players/me", json={"settings": {"hands": 4, "turn_seconds": 45}})

    ada.press("Settings")
    expect(field("Length")).to_have_value("hands 4")
    expect(field("Time for a turn")).to_have_value("45")
    ada.press("Save")
    expect(ada.button("Settings")).to_contain_text("4 hands")
    ada.press("New match")

    expect(ada.cards).to_have_count(13)
    assert ada.call("GET", "matches")["items"][0]["settings"]["hands"] == 4


def test_a_table_of_friends_is_shared_and_has_settings_of_its_own(ada, field):
    field("Difficulty").select_option("Easy")
    field("Friends").check()
    for name in ("Wait", "Allow undo", "Allow hints"):
        expect(field(name)).not_to_be_checked()
    field("Length").select_option("4 hands")
    ada.press("Save")
    expect(ada.dialog).to_have_count(0)
    solo = saved(ada)

    ada.page.evaluate("localStorage.clear()")  # as on another device
    ada.arrive()
    expect(ada.button("Invite friends")).to_contain_text("4 hands")
    ada.press("Invite friends")

    expect(ada.button("Copy link")).to_have_count(3)
    [match] = ada.call("GET", "matches")["items"]
    assert match["control"] == "shared"
    own = {"hands": 4, "advance": "auto", "undo": False, "hints": False, "difficulty": "normal"}
    assert match["settings"].items() >= own.items()
    assert saved(ada) == solo
    assert (solo["hands"], solo["difficulty"], solo["undo"]) == (None, "easy", True)


def test_settings_for_friends_that_a_browser_kept_go_to_its_player(ada):
    ada.become_a_player()
    ada.arrive()
    ada.page.evaluate("""localStorage["whist.friends-settings"] = '{"target": 7}'""")

    ada.page.reload()

    expect(ada.button("Invite friends")).to_contain_text("Game to 7")
    adopted = ada.call("GET", "players/me")["friends_settings"]
    assert adopted.items() >= {"target": 7, "advance": "auto", "hints": False}.items()
    assert not ada.page.evaluate("localStorage['whist.friends-settings']")


def test_they_can_be_changed_by_keyboard_alone(ada, field):
    expect(field("Solo")).to_be_focused()
    to_this_device, back_to_solo = ["ArrowRight"] * 2, ["ArrowLeft"] * 2
    for key in [*to_this_device, "Tab", "Tab", "Space", "Shift+Tab", "Shift+Tab", *back_to_solo]:
        ada.key(key)

    for key in ["Tab", "Tab", "ArrowDown", *["Tab"] * 8, "Space", "Enter"]:
        ada.key(key)

    expect(ada.button("Settings")).to_contain_text("Game to 7")
    expect(ada.button("Settings")).to_be_focused()
    assert not saved(ada)["hints"]
    expect(ada.page.locator("html")).to_contain_class("four-colours")


def test_cancel_drops_a_preference_and_save_keeps_it_even_offline(ada, field):
    def open_preferences():
        ada.press("Settings")
        field("This device").check()

    field("This device").check()
    field("Sound").check()
    ada.press("Cancel")
    open_preferences()
    expect(field("Sound")).not_to_be_checked()

    field("Sound").check()
    with dropped(ada.page, "PATCH", "**/players/me"):
        ada.press("Save")
        expect(ada.dialog).to_have_count(0)
    ada.page.reload()
    open_preferences()
    expect(field("Sound")).to_be_checked()


def test_each_rotation_has_a_summary_of_its_own(ada, field):
    field("Trump").select_option("rotation")
    field("Friends").check()
    field("Trump").select_option("rotation_no_trump")
    ada.press("Save")

    expect(ada.button("Settings")).to_contain_text("Trump in turn · Normal")
    expect(ada.button("Invite friends")).to_contain_text("Trump in turn, then none")


def test_a_language_is_chosen_on_saving_and_can_be_given_up(ada, field):
    html = ada.page.locator("html")
    field("Difficulty").select_option("Hard")
    field("This device").check()
    field("Language").select_option("es")
    ada.press("Save")
    expect(html).to_have_attribute("lang", "es")
    assert saved(ada)["difficulty"] == "hard"

    ada.page.locator("#edit-settings").click()
    field("Dispositivo").check()
    expect(ada.dialog.get_by_role("combobox")).to_have_value("es")
    ada.dialog.get_by_role("combobox").select_option("")
    ada.page.locator("#settings-save").click()
    expect(ada.button("New match")).to_be_visible()
