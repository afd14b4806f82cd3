"""Hints: Normal's card, the rule that chose it, and words that fit."""

import re
from pathlib import Path

from tests.bots.positions import normal, turns, with_suit
from whist_api import bots
from whist_api.bots.book.maxims import Maxim
from whist_api.rules.catalogue import hints

CODES = {maxim.name.lower() for maxim in Maxim}


def test_a_hint_names_the_rule_and_the_cards_that_it_turns_on():
    _, reason = bots.hint(with_suit("KQ3", "4S 9S"))
    assert (reason.code, reason.message, reason.params) == (
        "third_hand_high",
        "Third hand high, the lowest of equals: your partner led the four of spades.",
        {
            "card": "QS",
            "suit": "spades",
            "led_card": "4S",
            "winning_card": "9S",
            "variant": "usual",
        },
    )


def test_a_hint_gives_normals_card_in_a_sentence():
    for knowledge in turns(range(10)):
        card, reason = bots.hint(knowledge)
        assert card is normal(knowledge)
        assert re.fullmatch(r"[A-Z][^{}]+\.", reason.message)


def test_every_maxim_has_words():
    assert {message.code for message in hints.MESSAGES} == CODES


def test_the_guide_lists_every_code():
    guide = (Path(__file__).parents[2] / "docs" / "computers.md").read_text()
    book, _ = guide.split("## Hard\n")
    assert set(re.findall(r"^\| `(\w+)` \|", book, re.MULTILINE)) == CODES
