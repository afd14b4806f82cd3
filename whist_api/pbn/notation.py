"""Parse and format PBN's notation for seats, cards, trumps and deals."""

from whist_api.rules.cards import CARDS, PACK, RANK_LETTERS, Card, Suit, Trump
from whist_api.rules.dealing import Holdings
from whist_api.rules.hand import TRICKS_IN_HAND
from whist_api.rules.reasons import Reason, Refused
from whist_api.rules.seats import CLOCKWISE_FROM, SEATS, Seat

SEAT_LETTERS = {seat: seat[0].upper() for seat in SEATS}
SEAT_OF = {letter: seat for seat, letter in SEAT_LETTERS.items()}
_SUIT_LETTERS = {suit: suit[0].upper() for suit in Suit}
_UNKNOWN = "-"
_MAX_DEAL_LENGTH = 200

# PBN has no play without a contract, so trump is written as a bid of one.
CONTRACTS: dict[Trump, str] = {None: "1NT"}
CONTRACTS |= {suit: f"1{letter}" for suit, letter in _SUIT_LETTERS.items()}
# The start of the Event of our exports, the only files in which the contract means trump.
OUR_EVENT = "Classic Whist"


def parse_deal(text: str) -> dict[Seat, list[Card]]:
    """Parse a deal string, or raise Refused. The rules check that the hands make a pack."""
    if len(text) > _MAX_DEAL_LENGTH:
        raise Refused(Reason("wrong_length", min=1, max=_MAX_DEAL_LENGTH))
    first, colon, rest = text.partition(":")
    first_seat = SEAT_OF.get(first.strip().upper())
    if not colon or first_seat is None:
        raise Refused(Reason("wrong_pbn", variant="seat"))
    written = rest.split()
    if len(written) != len(SEATS):
        raise Refused(Reason("wrong_pbn", variant="hands", count=len(written)))

    by_seat = dict(zip(CLOCKWISE_FROM[first_seat], written, strict=True))
    unknown = [seat for seat in by_seat if by_seat[seat] == _UNKNOWN]
    if len(unknown) > 1:
        raise Refused(Reason("part_deal", seats=unknown))
    hands = {seat: _parse_hand(seat, by_seat[seat]) for seat in by_seat if seat not in unknown}
    if unknown:
        dealt = {card for cards in hands.values() for card in cards}
        if len(PACK) - len(dealt) != TRICKS_IN_HAND:
            raise Refused(Reason("part_deal", seats=unknown))
        hands[unknown[0]] = [card for card in PACK if card not in dealt]
    return hands


def _parse_hand(seat: Seat, text: str) -> list[Card]:
    holdings = text.replace("10", "T").split(".")
    if len(holdings) != len(Suit):
        raise Refused(Reason("wrong_pbn", variant="suits", seat=seat))
    cards = []
    for (suit, letter), holding in zip(_SUIT_LETTERS.items(), holdings, strict=True):
        for rank in "" if holding == "-" else holding:
            card = CARDS.get(rank.upper() + letter)
            if card is None:
                raise Refused(Reason("wrong_pbn", variant="rank", text=rank, seat=seat, suit=suit))
            cards.append(card)
    return cards


def format_deal(hands: Holdings, first: Seat) -> str:
    written = " ".join(_format_hand(hands[seat]) for seat in CLOCKWISE_FROM[first])
    return f"{SEAT_LETTERS[first]}:{written}"


def _format_hand(cards: tuple[Card, ...]) -> str:
    return ".".join("".join(RANK_LETTERS[c.rank] for c in cards if c.suit is suit) for suit in Suit)


def format_card(card: Card) -> str:
    return card.code[::-1]
