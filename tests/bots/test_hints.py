"""Hints: Normal's card, the rule that chose it, and words that fit."""

import re
from pathlib import Path

from tests.bots.positions import normal, turns, with_suit
from whist_api import bots
from whist_api.bots.book.maxims import Maxim

CODES = {maxim.name.lower() for maxim in Maxim}


def test_a_hint_names_the_rule_and_the_cards_that_it_turns_on():
    _, reason = bots.hint(with_suit("K83", "4S 9S"))
    assert (reason.code, reason.message, reason.params) == (
        "third_hand_high",
        "Third hand high, the lowest of equals: your partner led the four of spades.",
        {"card": "KS", "suit": "spades", "led_card": "4S", "winning_card": "9S"},
    )


def test_every_rule_is_met_in_play_and_gives_normals_card_in_a_sentence():
    met = set()
    for knowledge in turns(range(80)):
        card, reason = bots.hint(knowledge)
        assert card is normal(knowledge)
        assert re.fullmatch(r"[A-Z][^{}]+\.", reason.message)
        met.add(reason.code)
    # Normal answers a call for trumps, but does not make one.
    assert met | {"answer_trump_call"} == CODES


def test_the_guide_lists_every_code():
    guide = (Path(__file__).parents[2] / "docs" / "computers.md").read_text()
    assert set(re.findall(r"^\| `(\w+)` \|", guide, re.MULTILINE)) == CODES
