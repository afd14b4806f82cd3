"""Queue a hand to be rated, in the very write that ends it for a player."""

from collections.abc import Collection

from whist_api.db.writes import Write
from whist_api.features.matches.models import StoredMatch
from whist_api.features.ratings.models import PendingHand
from whist_api.features.ratings.queries import pending
from whist_api.rules.cards import Card
from whist_api.rules.seats import Seat
from whist_api.rules.settings import Difficulty
from whist_api.rules.types import Millis


def note_hand(before: StoredMatch | None, after: StoredMatch, now: Millis) -> list[Write]:
    hand = before and after.table.rated and hand_to_rate(before, after, now)
    return [pending.insert_hand(hand)] if hand else []


def hand_to_rate(before: StoredMatch, after: StoredMatch, now: Millis) -> PendingHand | None:
    """Return the hand that was in play before a change, if the change has ended it for anyone.

    It ends for a player once they have chosen a card in it and it is scored, or they have gone, or
    a card has been played for them. That can happen only once, so they are rated only once.
    """
    table, deal, was = before.table, before.match.deal, before.table.hand
    if table.over or not (deal and was and was.trick and after.table.hand):
        return None
    scored = after.match.scored
    played = (scored[0].hand if scored else after.table.hand).played
    chosen = scored[0].chosen_cards if scored else after.table.chosen_cards
    # Only a key or the operator can end a quick table, and then its players are not at fault.
    ends_for_all = bool(scored) or (after.table.over and after.is_rated_solo)
    played_for = {*played}.difference(chosen)
    were_played_for = {*was.played}.difference(table.chosen_cards)

    def holds_any(seat: Seat, cards: Collection[Card]) -> bool:
        return bool(cards) and not {*deal.hands[seat]}.isdisjoint(cards)

    def has_just_ended(seat: Seat, player_id: str) -> bool:
        had_ended = holds_any(seat, were_played_for) and holds_any(seat, table.chosen_cards)
        has_gone = after.credentials.players.get(seat) != player_id
        is_over = ends_for_all or has_gone or holds_any(seat, played_for)
        return is_over and not had_ended and holds_any(seat, chosen)

    to_rate = tuple(seat for seat, one in before.rated_players.items() if has_just_ended(seat, one))
    if not to_rate:
        return None
    departed = {how.seat: one for one, how in before.credentials.departures.items() if how.seat}
    return PendingHand(
        match_id=table.id,
        version=after.table.version,
        number=table.hand_number,
        played_at=now,
        deal=deal,
        dealer=was.dealer,
        played=tuple(played),
        chosen=chosen,
        levels={seat: one.difficulty or Difficulty.NORMAL for seat, one in table.seats.items()},
        player_ids={**departed, **before.credentials.players},
        to_rate=to_rate,
    )
