"""Read the deals from a PBN file, or from one game."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from whist_api.pbn.games import split_games
from whist_api.pbn.notation import CONTRACTS, OUR_EVENT, SEAT_OF, parse_deal
from whist_api.rules.cards import Card, parse_card, trump_name
from whist_api.rules.reasons import Invalid, Reason, Refused
from whist_api.rules.seats import SEATS, Seat
from whist_api.rules.setup import GivenDeal, checked_hands

MAX_BOARDS = 1000
LONGEST_LABEL = 64
_NOT_GIVEN = ("", "?", "-")
_OURS = re.compile(f"{OUR_EVENT} [0-9a-f]{{24}}")
_TRUMP_OF = {contract: trump_name(trump) for trump, contract in CONTRACTS.items()}


class Skipped(NamedTuple):
    line: int
    reason: Reason


class PbnFile(NamedTuple):
    boards: list[GivenDeal]
    skipped: list[Skipped]


def read_file(content: bytes) -> PbnFile:
    """Return each distinct complete deal, and the reason that each other game was skipped."""
    try:
        boards, skipped = _read_games(content)
    except Refused as refusal:
        raise Invalid.field("invalid_pbn", "body", refusal.reason) from None
    if not boards:
        errors = [(f"line {line}", reason) for line, reason in skipped]
        raise Invalid("invalid_pbn", [("body", Reason("no_whole_deal")), *errors])
    return PbnFile(boards, skipped)


def read_deal(text: str) -> GivenDeal:
    """Parse a deal string or a single game. The rules check that the hands make a pack."""
    if "[" not in text:
        return GivenDeal(parse_deal(text))
    games = [*split_games(text)]
    if len(games) != 1:
        raise Refused(Reason("wrong_pbn", variant="games", count=len(games)))
    return _deal_of(games[0].tags)


def _read_games(content: bytes) -> PbnFile:
    # All that a deal is made of is ASCII, so a Latin-1 file gives the same deals.
    text = content.decode("utf-8-sig", errors="replace")
    if not text.strip():
        raise Refused(Reason("pbn_empty"))
    if "\0" in text:
        raise Refused(Reason("pbn_not_text"))

    boards: dict[tuple[object, str | None], GivenDeal] = {}
    skipped = []
    seen = set()  # a board is often repeated for each table, and need be read only once
    for line, tags in split_games(text):
        key = tags.get("board"), tags.get("deal")
        if key in seen:
            continue
        try:
            deal = _deal_of(tags)
            hands = checked_hands(deal.hands, "deal")
        except Refused as refusal:
            first = refusal.errors[0][1] if isinstance(refusal, Invalid) else refusal.reason
            skipped.append(Skipped(line, first))
        else:
            seen.add(key)
            cards = tuple(hands[seat] for seat in SEATS)
            boards.setdefault((cards, deal.label), replace(deal, hands=hands))
        if max(len(seen), len(skipped)) > MAX_BOARDS:
            raise Refused(Reason("too_many_boards", max=MAX_BOARDS))
    labelled = {held for held, label in boards if label}
    distinct = [deal for (held, label), deal in boards.items() if label or held not in labelled]
    return PbnFile(distinct, skipped)


def _deal_of(tags: Mapping[str, str]) -> GivenDeal:
    if not _given(tags, "deal"):
        raise Refused(Reason("no_deal"))
    hands, dealer = parse_deal(tags["deal"]), _dealer(_given(tags, "dealer"))
    label = _given(tags, "board")[:LONGEST_LABEL] or None
    if not _OURS.match(tags.get("event", "")):
        return GivenDeal(hands, dealer=dealer, label=label)
    trump = _TRUMP_OF.get(_given(tags, "contract"))
    return GivenDeal(hands, _turn_up(_given(tags, "turnup")), trump, dealer, label=label)


def _given(tags: Mapping[str, str], name: str) -> str:
    value = tags.get(name, "").strip()
    return "" if value in _NOT_GIVEN else value


def _dealer(text: str) -> Seat | None:
    for letter, seat in SEAT_OF.items():
        if text.upper() in (letter, seat.upper()):
            return seat
    if text:
        raise Refused(Reason("wrong_pbn", variant="dealer", text=text[:12]))
    return None


def _turn_up(text: str) -> Card | None:
    try:
        return parse_card(text) if text else None
    except ValueError:
        raise Refused(Reason("not_a_card", text=text[:12])) from None
