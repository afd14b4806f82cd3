import random

import pytest

from tests.features.tournaments.recount import duplicate_percents, ranks
from whist_api.features.tournaments.service.scoring import matchpoints, score_drive, score_duplicate


def random_scorecards(count):
    """Some have played every board, some a few, and some none. Ties are common."""
    rng = random.Random(count)
    least, most = rng.choice([(0, 13), (6, 7)])
    return [
        [rng.randint(least, most) for _ in range(rng.choice([0, 1, 3, 6, 6, 6]))]
        for _ in range(count)
    ]


@pytest.mark.parametrize("count", range(1, 51))
def test_a_duplicate_agrees_with_a_plain_recount(count):
    cards = random_scorecards(count)
    percents = duplicate_percents(cards)
    merits = [(len(card), percent or 0) for card, percent in zip(cards, percents, strict=True)]
    scores = score_duplicate(cards)
    assert [score.rank for score in scores] == ranks(merits)
    assert [score.percent for score in scores] == [at and float(at) for at in percents]


@pytest.mark.parametrize("count", range(1, 51))
def test_a_drive_ranks_by_total_tricks(count):
    cards = random_scorecards(count)
    assert score_drive(cards) == [(rank, None) for rank in ranks([*map(sum, cards)])]


def test_a_board_gives_two_for_each_entrant_beaten_and_one_for_each_equalled():
    earned = matchpoints([9, 7, 7, 0])
    assert [earned[tricks] for tricks in (9, 7, 0)] == [6, 3, 0]


def test_more_boards_rank_first_and_a_lone_result_is_average():
    assert score_duplicate([[13], [0, 0], []]) == [(2, 100), (1, 25), (3, None)]
