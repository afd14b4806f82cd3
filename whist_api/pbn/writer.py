"""Write hands and boards as PBN.

It does not claim PBN's export format, which would mean Latin-1 names and CRLF.
"""

import re
from collections.abc import Iterable, Mapping

from whist_api.pbn.notation import CONTRACTS, OUR_EVENT, SEAT_LETTERS, format_card, format_deal
from whist_api.rules.dealing import Deal
from whist_api.rules.scored_hand import ScoredHand
from whist_api.rules.seats import CLOCKWISE_FROM, Seat
from whist_api.rules.setup import StockedDeal
from whist_api.rules.table import Table
from whist_api.rules.types import Millis
from whist_api.rules.view import timestamp

_HEADER = "% PBN 2.1\n%Content-type: text/x-pbn; charset=UTF-8\n"
_UNKNOWN = "?"


def export(table: Table, scored: ScoredHand) -> str:
    """Format a scored hand as a PBN game.

    The dealer's side is written as declaring one trick in the trump suit, which gives the right
    trump, opening leader and trick winners.
    """
    result, dealer, label = scored.result, scored.result.dealer, str(scored.result.number)
    tags = _tags(f"{OUR_EVENT} {table.id}", table.created_at, label, dealer, scored.deal)
    for seat, name in table.names_in_hand(result.number).items():
        if name:
            tags[seat.capitalize()] = _name(name)
    tags |= {"Result": str(result.tricks[dealer.team]), "Play": SEAT_LETTERS[dealer.left]}
    tricks = []
    for trick in scored.hand.gathered:
        # Each line is in seat order from the opening leader, whoever led to the trick.
        played = dict(trick.plays)
        tricks.append(" ".join(format_card(played[seat]) for seat in CLOCKWISE_FROM[dealer.left]))
    return _HEADER + _game(tags, tricks)


def export_boards(
    event_id: str, name: str | None, created_at: Millis, boards: Iterable[tuple[str, StockedDeal]]
) -> str:
    """Format boards, each with its label, as games with no players or play."""
    event = f"{OUR_EVENT} {event_id}" + (f": {name}" if name else "")
    return _HEADER + "".join(
        _game(_tags(event, created_at, label, board.dealer, board.deal)) for label, board in boards
    )


def _tags(event: str, date: Millis, label: str, dealer: Seat, deal: Deal) -> dict[str, str]:
    return {
        "Event": event,
        "Site": _UNKNOWN,
        "Date": timestamp(date)[:10].replace("-", "."),
        "Board": _name(label),
        **{seat.capitalize(): _UNKNOWN for seat in CLOCKWISE_FROM[Seat.WEST]},
        "Dealer": SEAT_LETTERS[dealer],
        "Vulnerable": "None",
        "Deal": format_deal(deal.hands, dealer),
        "Scoring": _UNKNOWN,
        "Declarer": SEAT_LETTERS[dealer],
        "Contract": CONTRACTS[deal.trump],
        "Result": _UNKNOWN,
        **({"TurnUp": format_card(deal.turn_up)} if deal.turn_up else {}),
    }


def _game(tags: Mapping[str, str], tricks: Iterable[str] = ()) -> str:
    """Format one game. It ends with a blank line, so that exports can be concatenated."""
    lines = [*(f'[{tag} "{_quoted(value)}"]' for tag, value in tags.items()), *tricks]
    return "\n".join(lines) + "\n\n"


def _name(name: str) -> str:
    """Put a space before a name that PBN would read as "same as the last game" or "unknown"."""
    return f" {name}" if name.startswith("#") or name == _UNKNOWN else name


def _quoted(text: str) -> str:
    """Escape text for a PBN string, which must stay on one line."""
    one_line = re.sub("[\x00-\x1f\x7f-\x9f\u2028\u2029]", " ", text)
    # Some readers end a tag at the first "], escaped or not, so a space goes between the two.
    return one_line.replace("\\", "\\\\").replace('"', '\\"').replace('"]', '" ]')
