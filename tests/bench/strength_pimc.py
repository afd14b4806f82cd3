"""The textbook method: sample deals, solve each exactly with DDS, and play the best total."""

import random
from collections import Counter
from functools import cache

from endplay import _dds as dds

from whist_api import bots
from whist_api.kit import players
from whist_api.rules.cards import PACK, Suit
from whist_api.rules.seats import SEATS
from whist_api.rules.settings import Difficulty

SAMPLES = 20
DDS_SUITS = {suit: number for number, suit in enumerate([*Suit, None])}
SCORE_EVERY_CARD = (-1, 3, 1)  # DDS's target, solutions and mode


def load(name):
    """`pimc-8` searches the last eight tricks and `pimc-13` all. Other names are the arena's."""
    if not name.startswith("pimc-"):
        return players.load(name)
    return lambda knowledge: choose(knowledge, int(name.removeprefix("pimc-")))


def choose(knowledge, last_tricks):
    """Normal breaks ties, and plays the tricks that are not searched."""
    book = bots.choose(Difficulty.NORMAL, knowledge)
    if len(knowledge.legal_cards) == 1 or len(knowledge.held) > last_tricks:
        return book
    rng = random.Random(f"{knowledge.held} {knowledge.hand.played}")
    totals = Counter()
    for hands in samples(knowledge, rng, SAMPLES):
        totals.update(solve(knowledge, hands))
    return max(knowledge.legal_cards, key=lambda card: (totals[card], card is book, -card.rank))


def samples(knowledge, rng, count):
    """Deals drawn evenly from those that fit the voids and the turn-up."""
    hand, voids = knowledge.hand, knowledge.hand.voids
    known = {seat: [] for seat in SEATS} | {knowledge.seat: list(knowledge.held)}
    if hand.turn_up and hand.dealer is not knowledge.seat:
        known[hand.dealer] += hand.unplayed([hand.turn_up])
    placed = {card for cards in known.values() for card in cards}
    hidden = [card for card in hand.unplayed(PACK) if card not in placed]
    room = tuple(hand.card_count(seat) - len(known[seat]) for seat in SEATS)

    def takers(at, room):
        """Each seat that could hold hidden card number `at`, and the room that would be left."""
        return [
            (seat, (*room[:place], room[place] - 1, *room[place + 1 :]))
            for place, seat in enumerate(SEATS)
            if room[place] and hidden[at].suit not in voids[seat]
        ]

    @cache
    def choices(at, room):
        """The takers of a card, and the number of ways to finish the deal after each."""
        options = takers(at, room)
        last = at + 1 == len(hidden)
        return options, [1 if last else sum(choices(at + 1, left)[1]) for _, left in options]

    for _ in range(count):
        hands, left = {seat: list(cards) for seat, cards in known.items()}, room
        for at, card in enumerate(hidden):
            [(seat, left)] = rng.choices(*choices(at, left))
            hands[seat].append(card)
        yield hands


def solve(knowledge, hands):
    """The tricks that each legal card would bring with all four hands open.

    DDS's own structures are filled in, so that endplay's wrappers add nothing to the time.
    """
    trick, deal, answer = knowledge.trick, dds.deal(), dds.futureTricks()
    deal.trump, deal.first = DDS_SUITS[trick.trump], SEATS.index(trick.leader)
    for place, card in enumerate(trick.cards):
        deal.currentTrickSuit[place], deal.currentTrickRank[place] = DDS_SUITS[card.suit], card.rank
    for place, seat in enumerate(SEATS):
        for card in hands[seat]:
            deal.remainCards[place][DDS_SUITS[card.suit]] |= 1 << card.rank
    dds.SolveBoard(deal, *SCORE_EVERY_CARD, answer, 0)
    return {
        card: answer.score[at]
        for at in range(answer.cards)
        for card in knowledge.legal_cards
        if DDS_SUITS[card.suit] == answer.suit[at]
        and (1 << answer.rank[at] | answer.equals[at]) >> card.rank & 1
    }
