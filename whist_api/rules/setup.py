"""Prearranged matches: a chosen dealer, seed, starting score or deals."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from whist_api.rules.cards import PACK, Card, Trump, in_order, parse_trump, trump_name
from whist_api.rules.dealing import Deal, Holdings, rotated_trump, shuffled
from whist_api.rules.hand import TRICKS_IN_HAND
from whist_api.rules.reasons import Invalid
from whist_api.rules.seats import SEATS, Seat, Tally
from whist_api.rules.settings import Settings, TrumpRule


@dataclass(frozen=True, slots=True)
class GivenDeal:
    """A deal as a client wrote it, not yet checked."""

    hands: Mapping[Seat, Sequence[Card]]
    turn_up: Card | None = None
    trump: str | None = None


@dataclass(frozen=True, slots=True)
class Setup:
    first_dealer: Seat | None = None
    seed: int | None = None
    score: Tally | None = None
    deals: Sequence[GivenDeal] = ()

    @property
    def prearranged(self) -> bool:
        return self.seed is not None or self.score is not None or bool(self.deals)


@dataclass(frozen=True, slots=True)
class Stock:
    """Where the hands still to be dealt come from. No seat may see it."""

    dealer: Seat
    seed: int | None
    deals: tuple[Deal, ...]


def starting_score(setup: Setup, settings: Settings) -> Tally:
    score = setup.score or Tally()
    if settings.target and (team := score.team_at(settings.target)):
        fault = f"{score[team]} has already won a game to {settings.target}."
        raise Invalid("conflicting_settings", {f"setup.score.{team}": fault})
    return score


def stock_for(setup: Setup, settings: Settings) -> Stock:
    dealer = setup.first_dealer or _dealer_by_turn_up(setup.deals)
    dealer = dealer or shuffled(SEATS, setup.seed, "first dealer")[0]
    deals = []
    for index, given in enumerate(setup.deals):
        field = f"setup.deals.{index}"
        hands = _checked_hands(given.hands, field)
        if settings.trump is TrumpRule.TURN_UP:
            trump = _named_trump(given, dealer.after(index), field)
        else:
            trump = _rotated_trump(given, rotated_trump(settings.trump, index + 1), field)
        deals.append(Deal(hands, trump, given.turn_up))
    return Stock(dealer, setup.seed, tuple(deals))


def _dealer_by_turn_up(deals: Sequence[GivenDeal]) -> Seat | None:
    for index, deal in enumerate(deals):
        for seat, cards in deal.hands.items():
            if deal.turn_up in cards:
                return seat.after(-index)
    return None


def _checked_hands(hands: Mapping[Seat, Sequence[Card]], field: str) -> Holdings:
    copies = Counter(card for cards in hands.values() for card in cards)
    faults = [f"{card} is dealt {copies[card]} times." for card in PACK if copies[card] > 1]
    if missing := [card.code for card in PACK if not copies[card]]:
        faults.append(f"Missing: {', '.join(missing)}.")
    faults += [
        f"The {seat} hand has {len(cards)} cards, not 13."
        for seat, cards in hands.items()
        if len(cards) != TRICKS_IN_HAND
    ]
    if faults:
        raise _invalid_deal(field, " ".join(faults))
    return {seat: in_order(hands[seat]) for seat in SEATS}


def _named_trump(given: GivenDeal, dealer: Seat, field: str) -> Trump:
    if given.turn_up is None:
        if given.trump is None:
            raise _invalid_deal(field, "Give turn_up or trump, since trump does not rotate.")
        return parse_trump(given.trump)
    if given.turn_up not in given.hands[dealer]:
        fault = f"{given.turn_up} is not a card of {dealer}, who deals this hand."
        raise _invalid_deal(f"{field}.turn_up", fault)
    if given.trump not in (None, given.turn_up.suit):
        fault = f"The turn-up {given.turn_up} makes {given.turn_up.suit} trump."
        raise _invalid_deal(f"{field}.trump", fault)
    return given.turn_up.suit


def _rotated_trump(given: GivenDeal, trump: Trump, field: str) -> Trump:
    if given.turn_up:
        raise _invalid_deal(f"{field}.turn_up", "No card is turned up when trump rotates.")
    if given.trump not in (None, trump_name(trump)):
        raise _invalid_deal(f"{field}.trump", f"The rotation gives this hand {trump_name(trump)}.")
    return trump


def _invalid_deal(field: str, fault: str) -> Invalid:
    return Invalid("invalid_deal", {field: fault})
