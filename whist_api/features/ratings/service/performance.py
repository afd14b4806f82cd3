"""Measure how a player did in a hand, and whom they had to help or to beat."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from whist_api.features.ratings.models import PendingHand, Rating, Totals
from whist_api.features.ratings.service import model
from whist_api.features.ratings.service.par import par_of, tricks_at_random
from whist_api.rules.dealing import Deal
from whist_api.rules.hand import TRICKS_IN_HAND, Hand
from whist_api.rules.seats import CLOCKWISE_FROM, Seat

_TRICKS_WITH_A_CHOICE = TRICKS_IN_HAND - 1


class Performance(NamedTuple):
    seat: Seat
    totals: Totals
    forfeited: bool
    # How many of the hand's cards count. If it was forfeited, the rest are replayed.
    cards_counted: int


def performance_of(hand: PendingHand, seat: Seat) -> Performance:
    """Judge a seat by its own play, or by random play from the first card it did not choose."""
    deal, not_chosen = hand.deal, {*hand.deal.hands[seat]}.difference(hand.chosen)
    counted = next(
        (place for place, card in enumerate(hand.played) if card in not_chosen), len(hand.played)
    )
    so_far = Hand.replay(hand.dealer, deal.trump, deal.turn_up, hand.played[:counted], counted // 4)
    is_whole = counted == 4 * TRICKS_IN_HAND
    totals = Totals(
        tricks=so_far.tricks_won[seat.team] if is_whole else tricks_at_random(deal, so_far, seat),
        par=par_of(deal, hand.dealer)[seat.team],
        trumps_dealt=sum(card.suit is deal.trump for card in deal.hands[seat]),
        trumps_expected=_trumps_by_chance(deal, is_dealer=seat is hand.dealer),
    )
    return Performance(seat, totals, bool(not_chosen), counted)


def rating_after(
    hand: PendingHand, performance: Performance, ratings: Mapping[str, Rating]
) -> Rating:
    """Return the player's new rating, given everyone's rating before the hand."""
    totals, own = performance.totals, ratings.get(hand.player_ids[performance.seat], model.NEWCOMER)
    others = _others(hand, performance, own, ratings)
    return model.after_hand(own, totals.tricks - totals.par, others, hand.played_at)


def _others(
    hand: PendingHand, performance: Performance, own: Rating, ratings: Mapping[str, Rating]
) -> Iterator[tuple[float, Rating]]:
    """Yield each other seat's person and computer, weighted by the cards that each played."""
    counted = hand.played[: min(performance.cards_counted, 4 * _TRICKS_WITH_A_CHOICE)]
    for seat in CLOCKWISE_FROM[performance.seat][1:]:
        cards = {*hand.deal.hands[seat]}.intersection(counted)
        by_person = len(cards.intersection(hand.chosen)) / _TRICKS_WITH_A_CHOICE
        by_computer = len(cards.difference(hand.chosen)) / _TRICKS_WITH_A_CHOICE
        if seat is not performance.seat.partner:
            by_person *= -1
            by_computer *= -model.weight_of_computer_opponents(own)
        person = ratings.get(hand.player_ids.get(seat, ""), model.NEWCOMER)
        yield by_person, model.as_of(person, hand.played_at)
        yield by_computer, model.COMPUTERS[hand.levels[seat]]


def _trumps_by_chance(deal: Deal, is_dealer: bool) -> float:
    if deal.trump is None:
        return 0
    if deal.turn_up is None:
        return 13 / 4
    # The dealer has the turn-up, and the other 12 trumps lie among 51 cards.
    return 1 + 12 * 12 / 51 if is_dealer else 13 * 12 / 51
