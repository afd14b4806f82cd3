"""Hard's guesses, what it plays for, and its compiled form."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

from tests.bots.positions import cards, plain, position, turns
from whist_api import bots
from whist_api.bots import book, history
from whist_api.bots.bits import BIT, PACK, SUIT_BITS, bits_of
from whist_api.bots.book.maxims import Maxim
from whist_api.bots.hard import compiled, features, guessing, payoffs, search
from whist_api.bots.hard.playout import BEGINNER, BOOK
from whist_api.bots.position import distinct
from whist_api.kit.players import any_card
from whist_api.rules.cards import Suit
from whist_api.rules.seats import SEATS, Seat, Tally
from whist_api.rules.settings import PRESETS, Difficulty, Preset, TrumpRule

ROOT = Path(__file__).parents[2]
hard = partial(bots.choose, Difficulty.HARD)


def prepared(knowledge):
    positions, held = history.positions(knowledge.hand), bits_of(knowledge.held)
    return compiled.prepare(positions, held, payoffs(knowledge), reads=True, seed=0)


def uncompiled(arrays):
    """The same search, guess or solver, with Python's integers for the machine's."""
    if isinstance(arrays, tuple):
        return type(arrays)(*map(uncompiled, arrays))
    return plain(arrays) if getattr(arrays, "dtype", None) == np.int64 else arrays


def guesses(knowledge, count, steps=12):
    """The guess, as it stands after each of `count` rounds of wandering."""
    guess = uncompiled(prepared(knowledge).guess)
    hidden = guessing.begin(guess, bits_of(knowledge.held))
    guessing.read_all(guess)
    for _ in range(count):
        for _ in range(steps):
            guessing.wander(guess, hidden)
        yield guess


def dealt(guess):
    return dict(zip(SEATS, guess.dealt, strict=True))


def test_every_guess_fits_the_cards_played_the_voids_and_the_turn_up():
    for knowledge in islice(turns(range(8), any_card), 0, None, 7):
        hand, played = knowledge.hand, bits_of(knowledge.hand.played)
        for hands in map(dealt, guesses(knowledge, 3, steps=4)):
            assert sum(hands.values()) == PACK
            assert {held.bit_count() for held in hands.values()} == {13}
            assert hands[knowledge.seat] & ~played == bits_of(knowledge.held)
            assert hands[hand.dealer] & BIT[hand.turn_up]
            assert all(hands[seat] & BIT[card] for t in hand.tricks for seat, card in t.plays)
            for seat, suits in hand.voids.items():
                assert not any(hands[seat] & ~played & SUIT_BITS[suit] for suit in suits)


@pytest.mark.slow
def test_a_king_led_suggests_the_ace_or_the_queen():
    knowledge = position("8S 5S 3S KH 9H 7H 2H 8D 5D 2D 9C 6C 3C", "KS 2S")
    either = bits_of(cards("AS QS"))
    holds = [bool(dealt(guess)[Seat.SOUTH] & either) for guess in guesses(knowledge, 600, steps=6)]
    assert np.mean(holds) > 0.68  # by chance alone it would be 0.55


@pytest.mark.slow
def test_a_call_suggests_long_trumps():
    def partners_trumps(plays):
        knowledge = position("7S 4S 9H 7H 5H 8D 5D 2D QC 6C 3C", plays)
        held = (dealt(guess)[Seat.NORTH] for guess in guesses(knowledge, 300))
        return np.mean([(each & SUIT_BITS[Suit.CLUBS]).bit_count() for each in held])

    called, silent = "KS 2S 8S 5S AS 6S 3S 9S", "KS 2S 3S 5S AS 6S 8S 9S"
    assert partners_trumps(called) > partners_trumps(silent) + 0.5


@pytest.mark.slow
@pytest.mark.parametrize(
    ("level", "style"), [(Difficulty.EASY, BEGINNER), (Difficulty.NORMAL, BOOK)]
)
def test_a_seats_style_is_recognised_from_its_play(level, style):
    recognised = [
        guessing.style_of(guess, SEATS.index(knowledge.seat.left)) == style
        for knowledge in islice(turns(range(4), partial(bots.choose, level)), 40, None, 52)
        for guess in islice(guesses(knowledge, 20), 10, None)
    ]
    assert np.mean(recognised) > 0.5


# North is on lead with the king of trumps and a heart. Its team has five tricks, the other six,
# and all six hidden cards are trumps. Leading the heart gives the king its best chance of one
# trick. Leading the king wins both tricks whenever partner has the ace, and otherwise neither.
ENDING = partial(
    position,
    "9H KD",
    "3S 5S TS 8S 4S 3H KS AS QS 6S 2C 2S 4C 3C AC KC JC 5H 6C QC AH 4H 6H 2H "
    "TC 7C 7H 8C 5C TH 5D 9C JS 3D 7S QH KH 8H 2D 7D 9S QD JH 4D",
    Suit.DIAMONDS,
    "TD",
    Seat.SOUTH,
)


@pytest.mark.parametrize(
    ("score", "card"),
    [(Tally(3, 3), "9H"), (Tally(4, 0), "KD"), (Tally(0, 4), "KD")],
    ids=["one trick saves the game", "two win it", "only two save it"],
)
def test_hard_plays_for_the_point_that_matters(score, card):
    assert hard(ENDING(score=score)).code == card


def best_trick(knowledge, honours=2):
    """The trick that adds most to the team's prospects."""
    return 1 + int(np.argmax(np.diff(payoffs(knowledge)[honours])))


def test_the_trick_that_matters_follows_the_score_the_honours_and_the_hands_left():
    assert best_trick(ENDING(score=Tally(4, 4))) == 7
    assert best_trick(ENDING(score=Tally(4, 2))) == 5  # to stop the others' three points
    last_hand = ENDING(settings=PRESETS[Preset.ROTATION_4_HANDS], hand_number=4, score=Tally(1, 4))
    assert best_trick(last_hand) in (9, 10)  # to draw, and to win
    assert best_trick(replace(last_hand, seat=Seat.EAST)) in (4, 5)
    # With four honours and one point, a team wins unless the others get there first on tricks.
    honours = ENDING(settings=PRESETS[Preset.TRADITIONAL_HONOURS], score=Tally(1, 2))
    assert best_trick(honours, honours=4) == 5


def test_the_compiled_search_agrees_with_the_plain_one():
    compared = 0
    with_a_choice = (knowledge for knowledge in turns([1]) if len(knowledge.legal_cards) > 2)
    for knowledge in islice(with_a_choice, 0, None, 4):
        held = bits_of(knowledge.held)
        cards = distinct(history.positions(knowledge.hand)[-1], held)
        fast, slow = prepared(knowledge), uncompiled(prepared(knowledge))
        slow = slow._replace(solver=slow.solver._replace(dealt=slow.guess.dealt))
        task = held, cards, 8_000, True
        assert compiled._entry(fast, *task) == search.weigh(slow, *task)
        assert fast.ledger.tolist() == slow.ledger.tolist()
        assert fast.guess.chances.tolist() == slow.guess.chances.tolist()
        compared += fast.ledger[search.SQUARES :].any()
    assert compared >= 4


def test_every_feature_has_a_row_of_weights():
    """Compiled code does not check its bounds."""
    for knowledge in turns(range(10), any_card, TrumpRule.ROTATION_NO_TRUMP):
        now, held = history.positions(knowledge.hand)[-1], bits_of(knowledge.held)
        outlook = features.look(now, held, book.apply_maxims(now, held))
        for card in knowledge.legal_cards:
            values = features.features_of(outlook, BIT[card])
            assert len(values) == features.FEATURES
            assert all(0 <= value < features.VALUES for value in values)
    assert max(maxim.value for maxim in Maxim) < features.VALUES


def test_threads_do_not_disturb_each_other():
    positions = list(turns(range(2)))
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(hard, positions)) == [hard(knowledge) for knowledge in positions]


def test_only_the_search_loads_numba():
    check = "import sys, whist_api.bots; assert not {'numba', 'numpy'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], cwd=ROOT, check=True)


def test_warming_up_compiles_all_that_a_card_or_a_review_needs():
    bots.warm_up()
    for knowledge in turns([3]):
        hard(knowledge)
    bots.analyse(next(turns([3])))
    assert len(compiled._entry.signatures) == 1


@pytest.mark.slow
def test_with_nowhere_to_write_the_search_is_left_to_be_compiled():
    read_only = {
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator",
        "NUMBA_CACHE_DIR": f"{os.devnull}/cache",
    }
    check = "from whist_api.bots import hard; assert not hard.load_cached()"
    subprocess.run([sys.executable, "-c", check], cwd=ROOT, env=os.environ | read_only, check=True)
