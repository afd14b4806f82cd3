"""Make the deals of a tournament."""

from collections.abc import Sequence

from whist_api.rules.cards import parse_trump
from whist_api.rules.dealing import Deal, rotated_trump, shuffle_and_deal, shuffled
from whist_api.rules.seats import SEATS, Seat
from whist_api.rules.settings import TrumpRule
from whist_api.rules.setup import GivenDeal, StockedDeal, checked_hands, named_trump


def duplicate_boards(count: int, rule: TrumpRule) -> list[StockedDeal]:
    return [_shuffled_board(_usual_dealer(number), rule, number) for number in range(1, count + 1)]


def given_boards(deals: Sequence[GivenDeal], rule: TrumpRule) -> list[StockedDeal]:
    return [_given_board(deal, rule, number) for number, deal in enumerate(deals, start=1)]


def drive_board(round_number: int, rule: TrumpRule) -> StockedDeal:
    return _shuffled_board(shuffled(SEATS, None, "dealer")[0], rule, round_number)


def _shuffled_board(dealer: Seat, rule: TrumpRule, number: int) -> StockedDeal:
    return StockedDeal(shuffle_and_deal(dealer, rule, number, None), dealer)


def _given_board(given: GivenDeal, rule: TrumpRule, number: int) -> StockedDeal:
    field = f"deals.{number - 1}"
    hands = checked_hands(given.hands, field)
    if given.turn_up:
        dealer = given.dealer or next(seat for seat in SEATS if given.turn_up in hands[seat])
        return StockedDeal(Deal(hands, named_trump(given, dealer, field), given.turn_up), dealer)
    rotation = TrumpRule.ROTATION if rule is TrumpRule.TURN_UP else rule
    trump = parse_trump(given.trump) if given.trump else rotated_trump(rotation, number)
    return StockedDeal(Deal(hands, trump, None), given.dealer or _usual_dealer(number))


def _usual_dealer(number: int) -> Seat:
    """Return the dealer that a club's board of this number has."""
    return Seat.NORTH.after(number - 1)
