"""Portable Bridge Notation, the format in which card players exchange deals."""

import re

from whist_api.rules.cards import RANK_LETTERS, Card, Suit, parse_card
from whist_api.rules.reasons import Reason, Refused
from whist_api.rules.scored_hand import ScoredHand
from whist_api.rules.seats import CLOCKWISE_FROM, SEATS, Seat
from whist_api.rules.table import Table
from whist_api.rules.view import timestamp

_LETTERS = {seat: seat[0].upper() for seat in SEATS}
_SEAT_OF = {letter: seat for seat, letter in _LETTERS.items()}


def parse_deal(text: str) -> dict[Seat, list[Card]]:
    """The hands of a deal string, or Refused. Whether they make up a pack is for the rules."""
    first, colon, rest = text.partition(":")
    seat = _SEAT_OF.get(first.strip().upper())
    if not colon or seat is None:
        raise Refused(Reason("wrong_pbn", variant="seat"))
    hands = rest.split()
    if len(hands) != len(SEATS):
        raise Refused(Reason("wrong_pbn", variant="hands", count=len(hands)))
    return {at: _parse_hand(at, hand) for at, hand in zip(CLOCKWISE_FROM[seat], hands, strict=True)}


def _parse_hand(seat: Seat, text: str) -> list[Card]:
    holdings = text.split(".")
    if len(holdings) != len(Suit):
        raise Refused(Reason("wrong_pbn", variant="suits", seat=seat))
    cards = []
    for suit, holding in zip(Suit, holdings, strict=True):
        for rank in re.findall("10|.", "" if holding == "-" else holding):
            try:
                cards.append(parse_card(rank + suit[0]))
            except ValueError:
                reason = Reason("wrong_pbn", variant="rank", text=rank, seat=seat, suit=suit)
                raise Refused(reason) from None
    return cards


def export(table: Table, scored: ScoredHand) -> str:
    """A hand as a PBN game.

    PBN has no play without a contract. The dealer's side is written as declaring one trick in the
    trump suit, which gives the right trump, opening leader and trick winners.
    """
    result, deal, dealer = scored.result, scored.deal, scored.result.dealer
    hands = " ".join(_format_hand(deal.hands[seat]) for seat in CLOCKWISE_FROM[dealer])
    names = (Seat.WEST, Seat.NORTH, Seat.EAST, Seat.SOUTH)
    tags = {
        "Event": f"Classic Whist {table.id}",
        "Site": "?",
        "Date": timestamp(table.created_at)[:10].replace("-", "."),
        "Board": str(result.number),
        **{seat.capitalize(): table.seats[seat].name for seat in names},
        "Dealer": _LETTERS[dealer],
        "Vulnerable": "None",
        "Deal": f"{_LETTERS[dealer]}:{hands}",
        "Scoring": "?",
        "Declarer": _LETTERS[dealer],
        "Contract": f"1{deal.trump[0].upper() if deal.trump else 'NT'}",
        "Result": str(result.tricks[dealer.team]),
        **({"TurnUp": _format_card(deal.turn_up)} if deal.turn_up else {}),
        "Play": _LETTERS[dealer.left],
    }
    lines = [
        "% PBN 2.1",
        "% EXPORT",
        *(f'[{tag} "{_quoted(value)}"]' for tag, value in tags.items()),
    ]
    for trick in scored.hand.gathered:
        # Each line is in seat order from the opening leader, whoever led to the trick.
        played = dict(trick.plays)
        lines.append(" ".join(_format_card(played[seat]) for seat in CLOCKWISE_FROM[dealer.left]))
    return "\n".join(lines) + "\n"


def _format_card(card: Card) -> str:
    return card.code[::-1]


def _format_hand(cards: tuple[Card, ...]) -> str:
    return ".".join("".join(RANK_LETTERS[c.rank] for c in cards if c.suit is suit) for suit in Suit)


def _quoted(text: str) -> str:
    """Text as a PBN string, which must stay on one line."""
    one_line = re.sub("[\x00-\x1f\x7f-\x9f\u2028\u2029]", " ", text)
    # Some readers end a tag at the first "], escaped or not, so a space goes between the two.
    return one_line.replace("\\", "\\\\").replace('"', '\\"').replace('"]', '" ]')
