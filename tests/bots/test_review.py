"""Reviews and analyses: what each card is worth, and who is blamed."""

from dataclasses import replace
from functools import partial
from itertools import islice

import pytest

from tests.bots.positions import CASES, on_file, position, turns
from whist_api import bots
from whist_api.bots import Verdict
from whist_api.kit.players import any_card
from whist_api.rules.cards import CARDS
from whist_api.rules.seats import Seat, Tally
from whist_api.rules.settings import Difficulty

KING_JACK_OVER_THE_QUEEN = on_file(CASES[1])


def test_declining_a_trick_is_a_mistake_that_costs_the_gap_to_the_best_card():
    play = bots.review_play(KING_JACK_OVER_THE_QUEEN, CARDS["JC"])
    king, jack = play.options
    assert (play.trick_number, play.verdict) == (9, Verdict.MISTAKE)
    assert play.best_card == play.book_card == king.card == CARDS["KC"]
    assert play.reason.code == "win_cheaply"
    assert play.tricks_lost == pytest.approx(king.expected_tricks - jack.expected_tricks)


def test_every_play_of_a_hand_is_reviewed_as_it_would_have_been_analysed():
    verdicts = set()
    for knowledge in turns([2], any_card):
        if knowledge.seat is Seat.SOUTH:
            play = bots.review_play(knowledge, any_card(knowledge))
            assert bots.analyse(knowledge) == bots.Analysis(play.best_card, play.options)
            assert (play.book_card, play.reason) == bots.hint(knowledge)
            assert {option.card for option in play.options} == {*knowledge.legal_cards}
            won = knowledge.hand.tricks_won[knowledge.seat.team]
            assert all(
                0 <= each.expected_tricks - won <= len(knowledge.held) for each in play.options
            )
            assert (play.verdict is Verdict.FORCED) == (len(knowledge.legal_cards) == 1)
            assert (play.tricks_lost > 0) == (play.verdict not in (Verdict.FORCED, Verdict.GOOD))
            assert play.tricks_lost >= 0
            verdicts.add(play.verdict)
    assert len(verdicts) >= 3


def test_thirteen_trumps_take_thirteen_tricks_whichever_is_led():
    knowledge = position(" ".join(f"{rank}C" for rank in "AKQJT98765432"))
    analysis = bots.analyse(knowledge)
    assert [option.expected_tricks for option in analysis.options] == [13] * 13
    assert analysis.best_card == bots.hint(knowledge)[0]


def test_the_score_changes_nothing():
    for knowledge in islice(turns([4]), 0, None, 9):
        assert bots.analyse(knowledge) == bots.analyse(replace(knowledge, score=Tally(4, 0)))


def test_other_random_numbers_give_other_estimates_and_the_same_verdict():
    knowledge = position("KS 8S 3S KH 9H 7H 2H 8D 5D 2D 9C 6C 3C", "4S 2S AS")
    plays = [bots.review_play(knowledge, CARDS["KS"], seed=seed) for seed in range(4)]
    assert len({play.options for play in plays}) > 1
    assert {play.verdict for play in plays} == {Verdict.MISTAKE}


@pytest.mark.slow
def test_better_players_are_blamed_less():
    def blame(choose):
        souths = (
            knowledge for knowledge in turns(range(25), choose) if knowledge.seat is Seat.SOUTH
        )
        return sum(bots.review_play(each, choose(each)).tricks_lost for each in souths)

    easy, normal, hard = (blame(partial(bots.choose, level)) for level in Difficulty)
    assert hard < normal < easy < blame(any_card)
