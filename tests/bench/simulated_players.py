"""Hands played by simulated people and by computers, with no server, in the form that is rated."""

from random import Random
from typing import NamedTuple

from whist_api import bots
from whist_api.bots import book, easy, history
from whist_api.bots.bits import BIT, CARD, bits_of, each
from whist_api.bots.position import LEADER, after, playable
from whist_api.features.ratings.models import PendingHand
from whist_api.features.ratings.service.performance import performance_of, rating_after
from whist_api.rules.dealing import shuffle_and_deal
from whist_api.rules.hand import Hand
from whist_api.rules.knowledge import Knowledge
from whist_api.rules.seats import SEATS, Tally
from whist_api.rules.settings import SOLO, Difficulty, TrumpRule


class Simulated(NamedTuple):
    """Plays Normal's card, but for a share of `slips` at random."""

    id: str
    slips: float


def play_hand(seed, occupants):
    """Seat a `Simulated` or a `Difficulty` from south on. Gives the hand and south's tricks."""
    dealer, rng = SEATS[seed % 4], Random(seed)
    deal = shuffle_and_deal(dealer, TrumpRule.TURN_UP, 1, seed)
    hands = [bits_of(deal.hands[seat]) for seat in SEATS]
    [pos] = history.positions(Hand.begin(dealer, deal.trump, deal.turn_up))
    thrown, played, chosen, won = history.NOTHING_THROWN, [], [], [0, 0]
    for _ in range(52):
        who, held = occupants[pos.seat], hands[pos.seat] & ~pos.played
        chooses = isinstance(who, Simulated)
        if who is Difficulty.HARD:
            card = BIT[_hards_card(SEATS[pos.seat], dealer, deal, played)]
        elif who is Difficulty.EASY:
            card = easy.grab(pos, held)
        elif chooses and rng.random() < who.slips:
            card = rng.choice([*each(playable(pos, held))])
        else:
            card = book.advise(pos, held)[0]
        played.append(CARD[card])
        chosen += [CARD[card]] * chooses
        pos, thrown = history.watch_for_call(pos, card, thrown)
        pos = after(pos, card)
        won[pos.seat % 2] += pos.place == LEADER

    seated = dict(zip(SEATS, occupants, strict=True))
    people = {seat: who.id for seat, who in seated.items() if isinstance(who, Simulated)}
    levels = {seat: Difficulty.NORMAL if seat in people else who for seat, who in seated.items()}
    hand = PendingHand(
        "", 0, 1, 0, deal, dealer, tuple(played), tuple(chosen), levels, people, tuple(people)
    )
    return hand, won[0]


def rate(hand, ratings):
    """Count a hand in `ratings`, as the server does. Gives each player's performance."""
    performances = {hand.player_ids[seat]: performance_of(hand, seat) for seat in hand.to_rate}
    ratings |= {one: rating_after(hand, found, ratings) for one, found in performances.items()}
    return performances


def _hards_card(seat, dealer, deal, played):
    hand = Hand.replay(dealer, deal.trump, deal.turn_up, played, len(played) // 4)
    knowledge = Knowledge(seat, hand.unplayed(deal.hands[seat]), hand, SOLO, Tally(), 1)
    return bots.choose(Difficulty.HARD, knowledge)
