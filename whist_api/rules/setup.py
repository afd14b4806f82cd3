"""Prearranged matches: a chosen dealer, seed, starting score or deals."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from whist_api.rules.cards import PACK, Card, Trump, in_order, parse_trump, trump_name
from whist_api.rules.dealing import Deal, Holdings, rotated_trump, shuffled
from whist_api.rules.hand import TRICKS_IN_HAND
from whist_api.rules.reasons import Invalid, Reason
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
        reason = Reason("already_won", points=score[team], target=settings.target)
        raise Invalid.field("conflicting_settings", f"setup.score.{team}", reason)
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
    reasons = [
        Reason("card_repeated", code=card.code, count=copies[card])
        for card in PACK
        if copies[card] > 1
    ]
    if missing := [card.code for card in PACK if not copies[card]]:
        reasons.append(Reason("cards_missing", codes=missing))
    reasons += [
        Reason("wrong_hand_size", seat=seat, count=len(cards))
        for seat, cards in hands.items()
        if len(cards) != TRICKS_IN_HAND
    ]
    if reasons:
        raise invalid_deal(field, *reasons)
    return {seat: in_order(hands[seat]) for seat in SEATS}


def _named_trump(given: GivenDeal, dealer: Seat, field: str) -> Trump:
    turn_up = given.turn_up
    if turn_up is None:
        if given.trump is None:
            raise invalid_deal(field, Reason("trump_required"))
        return parse_trump(given.trump)
    if turn_up not in given.hands[dealer]:
        reason = Reason("wrong_turn_up", variant="dealer", code=turn_up.code, dealer=dealer)
        raise invalid_deal(f"{field}.turn_up", reason)
    if given.trump not in (None, turn_up.suit):
        reason = Reason("wrong_trump", variant="turn_up", code=turn_up.code, trump=turn_up.suit)
        raise invalid_deal(f"{field}.trump", reason)
    return turn_up.suit


def _rotated_trump(given: GivenDeal, trump: Trump, field: str) -> Trump:
    if given.turn_up:
        raise invalid_deal(f"{field}.turn_up", Reason("wrong_turn_up", variant="rotation"))
    if given.trump not in (None, trump_name(trump)):
        reason = Reason("wrong_trump", variant="rotation", trump=trump_name(trump))
        raise invalid_deal(f"{field}.trump", reason)
    return trump


def invalid_deal(field: str, *reasons: Reason) -> Invalid:
    return Invalid("invalid_deal", [(field, reason) for reason in reasons])
