"""Neither Normal nor Hard gives up a trick or a trump for nothing."""

import pytest

from tests.bench.strength_pimc import solve
from tests.bots.positions import CASES, cards, on_file, position, turns, wayward
from tests.bots.seen import Seen
from whist_api import bots
from whist_api.kit.players import any_card
from whist_api.rules.settings import Difficulty, TrumpRule

every_level = pytest.mark.parametrize("level", [Difficulty.NORMAL, Difficulty.HARD])


@every_level
@pytest.mark.parametrize("case", [c for c in CASES if "wrong" in c], ids=lambda case: case["why"])
def test_the_blunders_on_file_are_not_made(case, level):
    assert bots.choose(level, on_file(case)) not in cards(case["wrong"])


@pytest.mark.parametrize("case", [c for c in CASES if "untrue" in c], ids=lambda case: case["why"])
def test_the_false_hints_on_file_are_not_given(case):
    assert case["untrue"] not in bots.hint(on_file(case))[1].message


@every_level
@pytest.mark.parametrize("led", ["KS", "QS"])
def test_partners_opening_king_or_queen_is_not_ruffed(led, level):
    knowledge = position("KH 9H 7H 5H 3H 2H JD 8D 5D 2D QC 6C 3C", f"{led} 2S")
    assert bots.choose(level, knowledge).suit is not knowledge.hand.trump


@every_level
def test_in_the_last_two_tricks_no_card_is_played_that_can_only_lose(level):
    mattered = 0
    for knowledge in turns(range(50), wayward, TrumpRule.ROTATION_NO_TRUMP):
        if len(knowledge.held) == len(knowledge.legal_cards) == 2:
            card = bots.choose(level, knowledge)
            results = [solve(knowledge, layout) for layout in Seen(knowledge, card).layouts()]
            gains = [2 * result[card] - sum(result.values()) for result in results]
            assert max(gains) > 0 or min(gains) == 0, knowledge
            mattered += any(gains)
    assert mattered > 30


def test_last_to_play_with_three_cards_normal_never_gives_up_a_sure_trick():
    saved = 0
    for knowledge in turns(range(300), any_card):
        if len(knowledge.trick.cards) == 3 and len(knowledge.held) == 3:
            card, reason = bots.hint(knowledge)
            better = set(knowledge.legal_cards)
            for layout in Seen(knowledge, card).layouts():
                result = solve(knowledge, layout)
                better = {other for other in better if result[other] > result[card]}
                if not better:
                    break
            assert not better, knowledge
            saved += reason.code == "count_last_to_play"
    assert saved > 0


@every_level
def test_last_to_play_takes_the_trick_cheaply_or_throws_a_plain_card_until_it_can_count(level):
    for knowledge in turns(range(12), wayward):
        if len(knowledge.trick.cards) == 3 and len(knowledge.held) > 6:
            seen = Seen(knowledge, bots.choose(level, knowledge))
            if seen.winners and seen.trick.winner is not seen.partner:
                assert seen.card == seen.winners[-1]
            else:
                assert seen.card == seen.holding[-1]
                suits = {card.suit for card in knowledge.legal_cards}
                assert seen.suit is not seen.trump or suits == {seen.trump}
