"""The arithmetic of a rating, and what it makes of a hand."""

import pytest

from tests.bench.simulated_players import Simulated, play_hand, rate
from whist_api.features.ratings.models import Rating
from whist_api.features.ratings.service.model import COMPUTERS, NEWCOMER, after_hand, as_of
from whist_api.features.ratings.service.performance import performance_of, rating_after
from whist_api.rules.seats import Seat
from whist_api.rules.settings import Difficulty
from whist_api.runtime.clock import DAY

EASY, NORMAL, HARD = Difficulty
SOUTH, NORTH = Seat.SOUTH, Seat.NORTH


def test_the_manuals_worked_example():
    others = [(1, COMPUTERS[NORMAL]), (-1, COMPUTERS[EASY]), (-1, COMPUTERS[EASY])]
    rating = after_hand(Rating(1520, 60, hands=40), 7 - 5.25, others, now=0)
    assert (round(rating.value), round(rating.deviation), rating.hands) == (1528, 59, 41)


@pytest.mark.parametrize(("value", "weight"), [(1700, 1), (1500, 1), (1260, 0.8), (900, 0.65)])
def test_a_weaker_player_is_allowed_less_for_hard_opponents(value, weight):
    hand, _ = play_hand(1, [Simulated("ada", 0), NORMAL, NORMAL, NORMAL])
    hand = hand._replace(levels=hand.levels | dict.fromkeys(SOUTH.opponents, HARD))
    performance, own = performance_of(hand, SOUTH), Rating(value, 60)
    over_par = performance.totals.tricks - performance.totals.par + weight * 2 * 127 / 400
    expected = after_hand(own, over_par, [], now=0)
    assert rating_after(hand, performance, {"ada": own}) == pytest.approx(expected)


@pytest.mark.parametrize(("partner", "opponent"), [(1500, 1500), (1700, 1500), (1200, 1600)])
def test_a_steady_trick_over_par_settles_at_400_points_beyond_the_company(partner, opponent):
    rating, others = NEWCOMER, [(1, Rating(partner)), *[(-1, Rating(opponent))] * 2]
    for _ in range(1000):
        rating = after_hand(rating, 1, others, now=0)
    assert rating.value == pytest.approx(1900 - (partner - 1500) + 2 * (opponent - 1500), abs=1)


def test_a_hand_among_strangers_says_less():
    known, unknown = ([(1, Rating(1500, deviation))] for deviation in (0, 250))
    sure, unsure = (after_hand(NEWCOMER, 1, others, now=0) for others in (known, unknown))
    assert 1500 < unsure.value < sure.value
    assert sure.deviation < unsure.deviation < NEWCOMER.deviation


def test_people_who_never_meet_a_computer_stay_unsure_of_their_level():
    rating = NEWCOMER
    for _ in range(500):
        rating = after_hand(rating, 0, [(1, rating), (-1, rating), (-1, rating)], now=0)
    assert 200 < rating.deviation < 205
    for _ in range(30):
        rating = after_hand(rating, -0.5, [], now=0)
    assert abs(rating.value - 1300) < 2 * rating.deviation < 160


def test_a_good_hand_never_lowers_a_rating():
    veteran = Rating(1500, 50, shared_deviation=45, hands=900)
    assert after_hand(veteran, 1, [(-1, NEWCOMER), (-1, NEWCOMER)], now=0).value > 1500


def test_uncertainty_grows_while_away_but_never_past_a_newcomers():
    rating = Rating(1600, 30, hands=500, played_at=DAY)
    deviations = [round(as_of(rating, days * DAY).deviation) for days in (0, 1, 26, 10_000)]
    assert deviations == [30, 30, 50, 300]
    assert after_hand(rating, 1, [], 400 * DAY).value > after_hand(rating, 1, [], DAY).value


def test_random_play_rates_far_below_the_book():
    ratings = {}
    for seed in range(60):
        for player in (Simulated("book", 0), Simulated("random", 1)):
            rate(play_hand(seed, [player, NORMAL, NORMAL, NORMAL])[0], ratings)
    for name, long_run in (("book", 1500), ("random", 1110)):
        assert abs(ratings[name].value - long_run) < 2 * ratings[name].deviation < 120


def test_no_card_counts_from_the_first_that_was_played_for_someone():
    good, quitter = 0, 0
    for seed in range(30):
        hand, tricks = play_hand(seed, [Simulated("ada", 0), NORMAL, NORMAL, NORMAL])
        assert performance_of(hand, SOUTH).totals.tricks == tricks
        missed_one = hand._replace(chosen=(hand.chosen[0], *hand.chosen[2:]))
        cut = hand.played.index(hand.chosen[1])
        left = hand._replace(chosen=hand.chosen[:1], played=hand.played[:cut])
        assert performance_of(missed_one, SOUTH) == performance_of(left, SOUTH)
        good, quitter = good + tricks, quitter + performance_of(left, SOUTH).totals.tricks
    assert (good - quitter) / 30 > 0.5


@pytest.mark.parametrize(("cards", "allowance"), [(13, 400), (6, 200), (0, 0)])
def test_a_partner_who_left_is_allowed_for_by_the_cards_that_they_chose(cards, allowance):
    hand, _ = play_hand(1, [Simulated("ada", 0), NORMAL, Simulated("bo", 0), NORMAL])
    bos = [card for card in hand.chosen if card in hand.deal.hands[NORTH]]
    hand = hand._replace(chosen=(*hand.deal.hands[SOUTH], *bos[:cards]))
    performance = performance_of(hand, SOUTH)
    rating = rating_after(hand, performance, {"bo": Rating(1100)})
    over_par = performance.totals.tricks - performance.totals.par
    assert rating == pytest.approx(after_hand(NEWCOMER, over_par + allowance / 400, [], now=0))
