"""A tap does what was meant, or nothing, and is always answered."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import (
    CARD_REST_MS,
    DEAL_MS,
    DESKTOP,
    FOLLOW_SUIT,
    GATE_MS,
    SIDEWAYS,
    SMALLEST,
    one_suit_each,
)


def middle_of(part):
    box = part.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.fixture(params=[SMALLEST, SIDEWAYS], ids=["upright", "sideways"])
def phone(request, new_visitor):
    return new_visitor(request.param, has_touch=True, is_mobile=True)


def test_a_second_tap_through_a_dialog_plays_no_card(phone):
    phone.sit(setup=one_suit_each("spades"))
    expect(phone.playable).to_have_count(13)
    card = middle_of(phone.button("Nine of spades"))
    phone.press("Menu")
    expect(phone.page.locator(".gated")).to_have_count(0)
    phone.hold(GATE_MS)

    phone.confirm("Close")
    expect(phone.dialog).to_have_count(0)
    phone.page.touchscreen.tap(*card)

    expect(phone.cards).to_have_count(13)
    phone.hold()
    expect(phone.page.locator(".gated")).to_have_count(0)
    phone.page.touchscreen.tap(*card)
    expect(phone.trick).to_have_count(4)
    assert phone.own_plays() == ["9S"]


def test_no_card_is_led_from_a_hand_that_has_not_been_seen(ada):
    setup = one_suit_each("spades")
    setup["deals"].append({**setup["deals"][0], "dealer": "east"})
    ada.sit(settings={"target": 10}, setup=setup)
    ada.finish_hand_elsewhere()
    expect(ada.button("Next hand")).to_be_visible()
    ada.hold(DEAL_MS)

    ada.press("Next hand")
    expect(ada.status).to_have_text("East deals.")
    expect(ada.page.locator(".gated")).to_have_count(0)
    ada.page.mouse.click(*middle_of(ada.button("Ace of spades")))

    expect(ada.status).to_contain_text("One moment.")
    ada.hold()
    expect(ada.playable).to_have_count(13)
    assert len(ada.own_plays()) == 13


def test_a_tap_at_a_cards_edge_lifts_it_and_a_second_there_plays_it(new_visitor):
    phone = new_visitor(SIDEWAYS, has_touch=True, is_mobile=True)
    phone.sit(setup=FOLLOW_SUIT)
    expect(phone.playable).to_have_count(1)
    expect(phone.page.locator(".gated")).to_have_count(0)
    edge = phone.playable.bounding_box()["x"] + 4, middle_of(phone.playable)[1]

    phone.page.touchscreen.tap(*edge)

    expect(phone.status).to_have_text("Tap the two of hearts again to play it.")
    expect(phone.cards).to_have_count(13)
    phone.page.touchscreen.tap(*edge)
    expect(phone.trick).to_have_count(4)


def test_a_click_on_a_cards_bottom_edge_plays_it(new_visitor):
    ada = new_visitor(DESKTOP)
    ada.sit(setup=one_suit_each("spades"))
    expect(ada.playable).to_have_count(13)
    expect(ada.page.locator(".gated")).to_have_count(0)
    card = ada.button("Ten of spades").locator(".card")
    box = card.bounding_box()
    spot = box["x"] + 20, box["y"] + box["height"] - 1

    ada.page.mouse.move(*spot)
    assert card.bounding_box()["y"] < box["y"] - 2
    ada.page.mouse.click(*spot)

    expect(ada.trick).to_have_count(4)
    assert ada.own_plays() == ["TS"]


def test_a_second_tap_confirms_for_those_who_ask_for_it(ada):
    ada.sit(setup=one_suit_each("spades"))
    ada.choose_from_menu("Preferences")
    ada.dialog.get_by_label("Tap twice to play").check()
    ada.confirm("Close")

    for name in ("ace", "king"):
        ada.press(f"{name} of spades")
        expect(ada.status).to_have_text(f"Tap the {name} of spades again to play it.")
    ada.press("King of spades")

    expect(ada.trick).to_have_count(4)
    assert ada.own_plays() == ["KS"]


def test_n_hurries_the_cards_and_does_not_go_on_to_gather_them(ada):
    advances = []
    ada.page.on("request", lambda sent: "/advance" in sent.url and advances.append(sent))
    ada.sit(setup=one_suit_each("spades"))
    expect(ada.playable).to_have_count(13)
    ada.hold(CARD_REST_MS)
    ada.press("Ace of spades")
    expect(ada.status).to_have_text("West to play…")
    ada.hold(CARD_REST_MS, GATE_MS)

    for _ in range(5):
        ada.page.keyboard.press("n")

    expect(ada.trick).to_have_count(4)
    ada.hold()
    ada.key("h")
    expect(ada.status).to_have_text("Press Next trick to go on.")
    assert advances == []
    ada.key("n")
    expect(ada.trick).to_have_count(0)


@pytest.mark.parametrize(
    "press",
    [
        "new KeyboardEvent('keydown', { key: 'n' })",
        "new PointerEvent('pointerdown', { clientX: x + 9, clientY: y + 9 })",
    ],
    ids=["key", "pointer"],
)
def test_impatience_never_keeps_a_control_shut(ada, press):
    ada.sit(setup=one_suit_each("spades"))
    expect(ada.playable).to_have_count(13)
    ada.hold(CARD_REST_MS)
    ada.press("Ace of spades")
    expect(ada.status).to_have_text("West to play…")

    ada.page.evaluate(f"""() => {{
        const {{ x, y }} = document.getElementById("advance").getBoundingClientRect();
        setInterval(() => document.dispatchEvent({press}), 1);
    }}""")
    ada.hold()
    if "Pointer" in press:
        ada.press("Next trick")

    expect(ada.playable).to_have_count(12)


def test_the_cursor_comes_back_to_its_card_after_a_pause(ada):
    ada.sit(setup=one_suit_each("spades"))
    expect(ada.playable).to_have_count(13)
    for key in ("ArrowRight", "ArrowRight", "p"):
        ada.key(key)
    expect(ada.cards).to_have_count(0)

    ada.key("Enter")

    expect(ada.button("King of spades")).to_be_focused()


def test_undo_works_while_the_computers_reply(ada):
    ada.sit(setup=one_suit_each("spades"))
    expect(ada.playable).to_have_count(13)
    ada.hold(CARD_REST_MS)
    ada.press("Ace of spades")
    expect(ada.status).to_have_text("West to play…")

    ada.press("Undo play")

    expect(ada.playable).to_have_count(13)
    expect(ada.trick).to_have_count(0)


def test_undo_is_not_offered_with_automatic_advance(ada):
    ada.sit(settings={"advance": "auto", "undo": True}, setup=one_suit_each("spades"))
    expect(ada.playable).to_have_count(13)
    expect(ada.button("Undo play")).to_be_hidden()
    ada.key("z")
    expect(ada.status).to_have_text("Undo is off in this match.")


def test_a_hint_names_its_card_once(ada):
    ada.sit(setup={"seed": 5, "first_dealer": "east"})
    for message, names_card, said in [
        ("Sal con el dos de tréboles.", True, "Sal con el dos de tréboles."),
        ("Second hand low.", False, "Try the two of clubs. Second hand low."),
    ]:
        hint = {"card": "2C", "reason": {"message": message}, "names_card": names_card}
        ada.page.route("**/hint?*", lambda route, _, hint=hint: route.fulfill(json=hint))
        ada.press("Hint")
        expect(ada.status).to_have_text(said)
