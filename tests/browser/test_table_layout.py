"""The table fits every screen, whatever lies on it."""

import math
import re

import pytest
from playwright.sync_api import expect

from tests.browser.misfits import AT_THE_TABLE
from tests.browser.visitor import DESKTOP, SIDEWAYS, SMALLEST, TABLET, one_suit_each, suit

LARGE = {"width": 1920, "height": 1080}
SIZES = [SMALLEST, SIDEWAYS, {"width": 932, "height": 430}, TABLET, DESKTOP, LARGE]
LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff the Elder of Wolverhampton"


def misfits(visitor):
    found = []
    for size in SIZES:
        visitor.page.set_viewport_size(size)
        found += [f"{size}: {fault}" for fault in visitor.page.evaluate(AT_THE_TABLE)]
    return found


def deal_to_south(cards, trump):
    rest = [card for letter in "SHDC" for card in suit(letter) if card not in cards]
    hands = {"south": cards, "west": rest[0::3], "north": rest[1::3], "east": rest[2::3]}
    return {"first_dealer": "east", "deals": [{"hands": hands, "trump": trump}]}


def test_a_solo_table_fits_every_screen_and_its_cards_grow(ada):
    settings = {"preset": "traditional_honours", "rubber": True}
    ada.sit(settings=settings, setup={"seed": 5, "first_dealer": "north"})
    ada.press("Hint")
    expect(ada.page.locator("#hand .hinted")).to_be_visible()
    assert misfits(ada) == []

    ada.play_a_card()
    expect(ada.button("Next trick")).to_be_enabled()
    assert misfits(ada) == []
    widths = []
    for size in (SMALLEST, DESKTOP, LARGE):
        ada.page.set_viewport_size(size)
        widths.append(ada.page.locator("#hand .card").first.bounding_box()["width"])
    assert widths[0] >= 44
    assert widths[2] > widths[1] * 1.2 > widths[0] * 2

    ada.finish_hand_elsewhere()
    expect(ada.button("Next hand")).to_be_visible()
    assert misfits(ada) == []


def test_long_names_a_clock_and_every_button_fit_too(ada):
    others = ("west", "north", "east")
    created = ada.sit(
        control="shared",
        seats={seat: {"controller": "client", "name": LONG_NAME} for seat in others},
        settings={"advance": "manual", "undo": True, "hints": True, "rubber": True},
        setup=deal_to_south(suit("S"), "diamonds"),
    )
    ada.press("Ace of spades")
    expect(ada.status).to_contain_text("to play")
    for seat in others:
        path = f"{ada.match}/seats/{seat}"
        headers = {"Authorization": f"Bearer {created['seat_tokens'][seat]}"}
        card = ada.call("GET", path, headers=headers)["legal_cards"][0]
        ada.call("POST", f"{path}/plays", headers=headers, json={"card": card})
    ada.press("Next trick")
    ada.press("Hurry")

    expect(ada.page.get_by_role("timer")).to_be_visible()
    assert misfits(ada) == []


@pytest.mark.parametrize(
    ("cards", "trump", "rows"),
    [
        ("AS KS 2S AH 9H 5H 3H AD 4D 3D 2D KC 2C", "diamonds", ["DDDDSSS", "HHHHCC"]),
        ("AS KS QS JS 2S AH 9H AC KC QC JC TC 2C", "hearts", ["SSSSSHH", "CCCCCC"]),
    ],
    ids=["trumps first", "trumps between two black suits"],
)
def test_the_hand_alternates_colours_marks_trumps_and_keeps_suits_whole(ada, cards, trump, rows):
    ada.sit(setup=deal_to_south(cards.split(), trump))
    expect(ada.playable).to_have_count(13)

    lines = {}
    for card, top in ada.cards.evaluate_all("all => all.map((one) => [one.value, one.offsetTop])"):
        lines[top] = lines.get(top, "") + card[1]
    assert list(lines.values()) == rows
    crowned = ada.page.locator("#hand button:has(.crown)")
    trumps = [card for card in cards.split() if card[1] == trump[0].upper()]
    assert crowned.evaluate_all("all => all.map((one) => one.value)") == trumps


def test_the_hand_keeps_its_order_and_rows_through_a_reload_once_a_suit_is_gone(ada):
    def places():
        return ada.cards.evaluate_all("all => all.map((one) => [one.value, one.offsetTop])")

    cards = "AD AS KS QS JS AH KH QH JH AC KC QC JC"
    ada.sit(setup=deal_to_south(cards.split(), "hearts"))
    ada.press("Ace of diamonds")
    for gathered in (False, True):
        if gathered:
            ada.press("Next trick")
        expect(ada.playable.first if gathered else ada.button("Next trick")).to_be_enabled()
        before = places()

        ada.page.reload()
        ada.press("Resume")

        expect(ada.cards).to_have_count(12)
        assert places() == before


def test_an_opponents_winning_card_stands_out_as_well_as_our_own(new_visitor):
    def frame(trump):
        ada = new_visitor()
        ada.sit(setup=one_suit_each(trump))
        ada.press("Ace of spades")
        winner = ada.page.locator("#trick .winner")
        colour = winner.evaluate("(card) => getComputedStyle(card, '::after').backgroundColor")
        return [int(channel) for channel in re.findall(r"\d+", colour)]

    ours, theirs, white = frame("spades"), frame("hearts"), (255, 255, 255)
    assert math.dist(theirs, white) >= math.dist(ours, white)
    assert math.dist(theirs, ours) >= math.dist(ours, white)


def test_the_four_colour_pack_applies_at_once_and_is_kept(ada):
    def colours():
        faces = ada.page.locator("#hand .face")
        return set(faces.evaluate_all("all => all.map((face) => getComputedStyle(face).color)"))

    ada.sit(setup=deal_to_south([*suit("S")[:10], "2H", "2D", "2C"], "spades"))
    expect(ada.playable).to_have_count(13)
    assert len(colours()) == 2

    ada.choose_from_menu("Preferences")
    ada.dialog.get_by_label("Four-colour pack").check()
    assert len(colours()) == 4
    ada.page.reload()
    ada.press("Resume")
    expect(ada.playable).to_have_count(13)
    assert len(colours()) == 4
