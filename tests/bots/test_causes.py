"""The coach's explanations are true. `make bench ARGS=explanations` tries many more."""

from dataclasses import replace

import pytest

from tests.bots.explained import CLAIMS, is_true, points_the_same_way, reviewed
from tests.bots.positions import position
from whist_api import bots
from whist_api.bots import Verdict
from whist_api.bots.review import verdict_on
from whist_api.kit.players import any_card
from whist_api.rules.cards import CARDS
from whist_api.rules.catalogue.coach import EXPLANATIONS, MESSAGES
from whist_api.rules.reasons import Reason
from whist_api.rules.settings import TrumpRule

KING_UNDER_THE_ACE = position("KS 8S 3S KH 9H 7H 2H 8D 5D 2D 9C 6C 3C", "4S 2S AS")


def test_every_sentence_has_a_check_and_a_lesson():
    assert {f"{one.code} {one.variant or ''}".strip() for one in EXPLANATIONS} == {*CLAIMS}
    lessons = {one.variant for one in MESSAGES if one.code == "hand_lesson"}
    assert lessons == {one.code for one in EXPLANATIONS}


def test_an_explanation_names_the_card_played_and_what_it_gave_up():
    play = bots.review_play(KING_UNDER_THE_ACE, CARDS["KS"])
    assert play.explanation.message.startswith("The king of spades is wasted, as it cannot beat")
    assert is_true(KING_UNDER_THE_ACE, play)
    assert points_the_same_way(KING_UNDER_THE_ACE, play, layouts=20)


def test_the_checks_catch_a_false_explanation():
    play = bots.review_play(KING_UNDER_THE_ACE, CARDS["KS"])
    params = {**play.explanation.params}
    of_partner = Reason("wasted_high_card", **params | {"variant": "under_partner"})
    assert not is_true(KING_UNDER_THE_ACE, replace(play, explanation=of_partner))
    of_this_trick = Reason("missed_trick", **params | {"variant": "last"})
    assert not points_the_same_way(KING_UNDER_THE_ACE, replace(play, explanation=of_this_trick), 20)


@pytest.mark.parametrize(
    ("lost", "noise", "verdict"),
    [
        (0.1, 0, Verdict.GOOD),
        (0.29, 0.5, Verdict.GOOD),
        (0.3, 0.5, Verdict.UNCLEAR),
        (0.3, 0.1, Verdict.INACCURACY),
        (0.5, 0.45, Verdict.INACCURACY),
        (0.4, 0.2, Verdict.MISTAKE),
    ],
)
def test_a_large_gap_is_never_good(lost, noise, verdict):
    assert verdict_on(lost, noise) is verdict


@pytest.mark.slow
@pytest.mark.parametrize("rule", [TrumpRule.TURN_UP, TrumpRule.ROTATION_NO_TRUMP])
def test_what_is_said_of_random_play_holds(rule):
    plays = reviewed(range(5, 30, 5), any_card, rule=rule)  # each fifth hand has no trump
    faulted = [(knowledge, play) for knowledge, play in plays if play.explanation]
    assert len(faulted) >= 8
    assert [play for knowledge, play in faulted if not is_true(knowledge, play)] == []
    causes = [case for case in faulted if case[1].explanation.code != "no_single_cause"]
    wrong_way = [case for case in causes if not points_the_same_way(*case, layouts=100)]
    assert len(wrong_way) <= 1
