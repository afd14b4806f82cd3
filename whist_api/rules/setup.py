"""Validate a prearranged match's dealer, seed, starting score and deals."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from whist_api.rules.cards import PACK, Card, Trump, in_order, parse_trump, trump_name
from whist_api.rules.dealing import Deal, Holdings, rotated_trump, shuffled
from whist_api.rules.hand import TRICKS_IN_HAND, Hand
from whist_api.rules.reasons import Invalid, Reason
from whist_api.rules.seats import SEATS, Seat, Tally
from whist_api.rules.settings import Settings, TrumpRule
from whist_api.rules.table import Lesson


@dataclass(frozen=True, slots=True)
class GivenDeal:
    """This holds a deal as a client wrote it, before validation."""

    hands: Mapping[Seat, Sequence[Card]]
    turn_up: Card | None = None
    trump: str | None = None
    dealer: Seat | None = None
    plays: Sequence[Card] = ()
    label: str | None = None  # what a club's hand records call the board


@dataclass(frozen=True, slots=True)
class Setup:
    first_dealer: Seat | None = None
    seed: int | None = None
    score: Tally | None = None
    deals: Sequence[GivenDeal] = ()
    lesson: Lesson | None = None

    @property
    def prearranged(self) -> bool:
        return self.seed is not None or self.score is not None or bool(self.deals)


class StockedDeal(NamedTuple):
    deal: Deal
    dealer: Seat
    plays: tuple[Card, ...] = ()  # already played when the hand starts


@dataclass(frozen=True, slots=True)
class Stock:
    """The stock supplies the hands still to be dealt. No seat may see it."""

    dealer: Seat  # of the next hand, if it is shuffled
    seed: int | None
    deals: tuple[StockedDeal, ...]


def lesson_setup(lesson: Lesson, deal: Deal, hand: Hand) -> Setup:
    """Arrange a deal as it stood at the lesson's turn, which `hand` must have reached."""
    *earlier, trick = hand.tricks[: lesson.trick_number]
    plays = [card for each in (*earlier, trick.before(lesson.seat)) for card in each.cards]
    given = GivenDeal(deal.hands, deal.turn_up, trump_name(deal.trump), hand.dealer, plays)
    return Setup(deals=[given], lesson=lesson)


def starting_score(setup: Setup, settings: Settings) -> Tally:
    score = setup.score or Tally()
    if settings.target and (team := score.team_at(settings.target)):
        reason = Reason("already_won", points=score[team], target=settings.target)
        raise Invalid.field("conflicting_settings", f"setup.score.{team}", reason)
    return score


def stock_for(setup: Setup, settings: Settings) -> Stock:
    first_dealer = dealer = _first_dealer(setup)
    deals = []
    for index, given in enumerate(setup.deals):
        field, dealer = f"setup.deals.{index}", given.dealer or dealer
        hands = checked_hands(given.hands, field)
        if settings.trump is TrumpRule.TURN_UP:
            trump = named_trump(given, dealer, field)
        else:
            trump = _rotated_trump(given, rotated_trump(settings.trump, index + 1), field)
        deal = Deal(hands, trump, given.turn_up)
        _check_plays(deal, dealer, given.plays, f"{field}.plays")
        deals.append(StockedDeal(deal, dealer, tuple(given.plays)))
        dealer = dealer.left
    return Stock(first_dealer, setup.seed, tuple(deals))


def _first_dealer(setup: Setup) -> Seat:
    named = setup.deals[0].dealer if setup.deals else None
    if named and setup.first_dealer not in (None, named):
        reason = Reason("wrong_dealer", first_dealer=setup.first_dealer)
        raise invalid_deal("setup.deals.0.dealer", reason)
    dealer = named or setup.first_dealer or _dealer_by_turn_up(setup.deals)
    return dealer or shuffled(SEATS, setup.seed, "first dealer")[0]


def _dealer_by_turn_up(deals: Sequence[GivenDeal]) -> Seat | None:
    for index, deal in enumerate(deals):
        if deal.dealer:
            break  # this and later turn-ups say nothing of the first dealer
        for seat, cards in deal.hands.items():
            if deal.turn_up in cards:
                return seat.after(-index)
    return None


def _check_plays(deal: Deal, dealer: Seat, plays: Sequence[Card], field: str) -> None:
    hand = Hand.begin(dealer, deal.trump, deal.turn_up)
    for index, card in enumerate(plays):
        assert hand.trick
        assert hand.trick.to_play
        trick, seat = hand.trick, hand.trick.to_play
        held = hand.unplayed(deal.hands[seat])
        if card not in trick.playable(held):
            variant = "revoke" if card in held else "not_held"
            reason = Reason("wrong_play", variant=variant, code=card.code, seat=seat)
            raise invalid_deal(f"{field}.{index}", reason)
        hand = hand.with_trick(trick.with_card(card))
        if len(trick.cards) == 3:
            hand = hand.gather()


def checked_hands(hands: Mapping[Seat, Sequence[Card]], field: str) -> Holdings:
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


def named_trump(given: GivenDeal, dealer: Seat, field: str) -> Trump:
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
