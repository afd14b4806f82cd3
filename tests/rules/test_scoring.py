import pytest

from whist_api.rules.cards import Suit, parse_card
from whist_api.rules.scoring import honours_dealt, score_hand
from whist_api.rules.seats import Seat, Tally, Team
from whist_api.rules.settings import HonoursRule, Settings


def scored(before, tricks, honours, rule, target=5, trump=Suit.HEARTS):
    """North and south take `tricks`, and were dealt `honours` of the four between them."""
    top = [parse_card(code) for code in ("AH", "KH", "QH", "JH")]
    hands = {Seat.SOUTH: top[:1], Seat.NORTH: top[1:honours], Seat.WEST: top[honours:]}
    settings = Settings(target=target, honours=HonoursRule(rule))
    return score_hand(
        settings, Tally(*before), Tally(tricks, 13 - tricks), honours_dealt(hands, trump)
    )


@pytest.mark.parametrize(
    ("before", "tricks", "held", "rule", "target", "after", "shortfall"),
    [
        ((3, 0), 7, 3, "traditional", 5, (6, 0), None),
        ((4, 0), 6, 4, "traditional", 5, (4, 1), "started_on_four"),
        ((3, 3), 5, 4, "traditional", 5, (3, 5), "game_ended_on_tricks"),
        ((1, 2), 6, 4, "traditional", 5, (5, 3), None),
        ((1, 2), 6, 4, "capped", 5, (4, 3), "honours_capped"),
        ((3, 0), 9, 3, "capped", 7, (6, 0), "honours_capped"),
        ((0, 0), 8, 3, "capped", 5, (4, 0), None),
        ((4, 0), 7, 4, "capped", 5, (5, 0), "game_ended_on_tricks"),
        ((0, 0), 8, 4, "capped", 10, (6, 0), None),
        ((0, 0), 7, 1, "traditional", 5, (1, 2), None),
    ],
)
def test_honours(before, tricks, held, rule, target, after, shortfall):
    trick_points, honours, score = scored(before, tricks, held, rule, target)
    assert score == Tally(*after)
    assert (honours.shortfall and honours.shortfall.code) == shortfall
    assert honours.team is (Team.NORTH_SOUTH if held > 2 else Team.EAST_WEST)
    team = honours.team
    assert score[team] == Tally(*before)[team] + trick_points[team] + honours.points


@pytest.mark.parametrize(
    ("held", "rule", "trump"),
    [(2, "traditional", Suit.HEARTS), (4, "none", Suit.HEARTS), (4, "capped", None)],
    ids=["split two and two", "not counted", "no trump"],
)
def test_only_tricks_score_when_there_are_no_honours(held, rule, trump):
    assert scored((0, 0), 9, held, rule, trump=trump) == (Tally(3, 0), None, Tally(3, 0))
