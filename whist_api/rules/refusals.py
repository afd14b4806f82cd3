"""Check what a seat may do now. Each function returns the reason to refuse, or None to allow.

The moves raise these reasons and the views show them, so the two cannot disagree.
"""

from collections.abc import Sequence

from whist_api.rules.cards import Card, Suit
from whist_api.rules.occupants import Controller
from whist_api.rules.reasons import Reason
from whist_api.rules.seats import Seat
from whist_api.rules.table import STOPS, Control, Pause, Phase, Table

# Past this, whatever could be repeated without end is refused. The match can still be finished.
MOST_EVENTS = 50_000

MATCH_OVER = Reason("match_over")
PAUSED = Reason("paused")
ALREADY_ADVANCED = Reason("already_advanced")
ALREADY_HURRIED = Reason("already_hurried")
ALREADY_LEFT = Reason("already_left")
# Most views give these, so each is built, and its message formatted, only once.
_NOT_PAUSED = Reason("not_paused")
_NOTHING_TO_ADVANCE = Reason("nothing_to_advance")
_NOT_SHARED = Reason("hurry_disabled", variant="control")
_UNDO_DISABLED = Reason("undo_disabled")
_NOT_YOUR_TURN = {seat: Reason("not_your_turn", to_play=seat) for seat in Seat}
_MUST_FOLLOW = {suit: Reason("must_follow_suit", suit=suit, variant=suit) for suit in Suit}


def stale(table: Table, expected_version: int | None) -> Reason | None:
    return _stale_since(table.last_move_version, table, expected_version)


def stale_seat(table: Table, seat: Seat, expected_version: int | None) -> Reason | None:
    return _stale_since(table.seats[seat].changed_at, table, expected_version)


def _stale_since(changed_at: int, table: Table, expected_version: int | None) -> Reason | None:
    if expected_version is None or changed_at <= expected_version <= table.version:
        return None
    return Reason("stale_version", expected_version=expected_version, version=table.version)


def over(table: Table) -> Reason | None:
    return MATCH_OVER if table.over else None


def too_long(table: Table) -> Reason | None:
    if table.version < MOST_EVENTS:
        return None
    return Reason("match_too_long", variant="events", max=MOST_EVENTS)


def halted(table: Table) -> Reason | None:
    if table.over:
        return MATCH_OVER
    if table.pause:
        return PAUSED
    if table.has_open_seat:
        return Reason("waiting_for_players", seats=table.seats_of(Controller.OPEN))
    return None


def turn(table: Table, seat: Seat) -> Reason | None:
    """Return the reason that `seat` may not play at all, or None if it is free to."""
    if reason := halted(table):
        return reason
    to_play = table.to_play
    if to_play is None:
        complete = "trick" if table.phase is Phase.TRICK_COMPLETE else "hand"
        return Reason("awaiting_advance", variant=complete)
    if seat is not to_play:
        return _NOT_YOUR_TURN[to_play]
    return None


def cards(table: Table, seat: Seat, held: Sequence[Card]) -> dict[Card, Reason | None]:
    """Map each held card to the reason that it may not be played, or to None if it may."""
    if reason := turn(table, seat):
        return dict.fromkeys(held, reason)
    trick = table.trick
    reasons: dict[Card, Reason | None] = dict.fromkeys(held)
    if led := trick.led_suit:
        reasons = dict.fromkeys(held, _MUST_FOLLOW[led])
    return reasons | dict.fromkeys(trick.playable(held))


def play(table: Table, seat: Seat, held: Sequence[Card], card: Card) -> Reason | None:
    if card in held:
        return cards(table, seat, held)[card]
    return turn(table, seat) or Reason("card_not_held", card=card.code)


def hint(table: Table, seat: Seat) -> Reason | None:
    if not table.settings.hints:
        return halted(table) or Reason("hints_disabled")
    return turn(table, seat)


def undo(table: Table, seat: Seat) -> Reason | None:
    if reason := halted(table):
        return reason
    if not table.settings.undo:
        return _UNDO_DISABLED
    if seat not in table.own_plays or seat in table.advanced:
        return Reason("nothing_to_undo")
    order = [player for player, _ in table.trick.plays]
    for later in order[order.index(seat) + 1 :]:
        if later in table.own_plays or table.seats[later].controller is Controller.CLIENT:
            return Reason("undo_blocked", seat=later)
    return too_long(table)


def advance(table: Table, seat: Seat) -> Reason | None:
    if reason := halted(table):
        return reason
    if table.phase not in STOPS:
        return _NOTHING_TO_ADVANCE
    return ALREADY_ADVANCED if seat in table.advanced else None


def hurry(table: Table, seat: Seat) -> Reason | None:
    if table.control is not Control.SHARED:
        return _NOT_SHARED
    # A seat that is reopened after the deal can be hurried too, or it could hold up the rest.
    is_reopened = table.hand and table.phase is Phase.WAITING and not table.pause
    if not is_reopened:
        if reason := halted(table):
            return reason
        if table.settings.turn_seconds:
            return Reason("hurry_disabled", variant="clock")
    if table.waiting_for == [seat]:
        return Reason("nobody_to_hurry")
    return ALREADY_HURRIED if table.deadline else None


def leave(table: Table, seat: Seat) -> Reason | None:
    if table.seats[seat].declined_rematch:
        return ALREADY_LEFT
    return restarted(table)  # it is then the rematch that the seat must leave


def dealt(table: Table) -> Reason | None:
    return Reason("already_dealt") if table.hand else None


def restarted(table: Table) -> Reason | None:
    if table.next_match_id:
        return Reason("match_over", next_match_id=table.next_match_id)
    return None


def pause(table: Table) -> Reason | None:
    return over(table) or (PAUSED if table.pause is Pause.REQUESTED else too_long(table))


def resume(table: Table) -> Reason | None:
    return over(table) or (None if table.pause else _NOT_PAUSED)
