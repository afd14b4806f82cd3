"""Why a seat may not do something now, or None if it may.

The moves raise these reasons and the views show them, so the two cannot disagree.
"""

from collections.abc import Sequence

from whist_api.rules.cards import Card
from whist_api.rules.occupants import Controller
from whist_api.rules.reasons import Reason
from whist_api.rules.seats import Seat
from whist_api.rules.table import STOPS, Pause, Phase, Table

MATCH_OVER = Reason("match_over", "The match is over.")
PAUSED = Reason("paused", "The match is paused.")
NOT_PAUSED = Reason("not_paused", "The match is not paused.")
ALREADY_ADVANCED = Reason("already_advanced", "You have advanced. The others have yet to.")
HOST_ONLY = Reason("forbidden", "Only the host may do that at a shared table.")
_TRICK_WAITS = Reason("awaiting_advance", "The trick is complete. Advance to go on.")
_HAND_WAITS = Reason("awaiting_advance", "The hand is scored. Advance to deal the next.")
_NOTHING_TO_ADVANCE = Reason("nothing_to_advance", "The trick is not complete yet.")
_UNDO_DISABLED = Reason("undo_disabled", "Undo is off in this match.")
_NOTHING_TO_UNDO = Reason("nothing_to_undo", "You have no play in this trick to take back.")
_HINTS_DISABLED = Reason("hints_disabled", "Hints are off in this match.")


def stale(table: Table, expected_version: int | None) -> Reason | None:
    if expected_version is None or table.moved_at <= expected_version <= table.version:
        return None
    return Reason(
        "stale_version",
        "The table has changed since you last saw it.",
        {"expected_version": expected_version, "version": table.version},
    )


def over(table: Table) -> Reason | None:
    return MATCH_OVER if table.over else None


def halted(table: Table) -> Reason | None:
    if table.over:
        return MATCH_OVER
    if table.pause:
        return PAUSED
    if empty := table.seats_of(Controller.OPEN):
        message = f"The match is waiting for someone to sit {' and '.join(empty)}."
        return Reason("waiting_for_players", message, {"seats": empty})
    return None


def turn(table: Table, seat: Seat) -> Reason | None:
    """Why `seat` may play no card at all."""
    if reason := halted(table):
        return reason
    to_play = table.to_play
    if to_play is None:
        return _TRICK_WAITS if table.phase is Phase.TRICK_COMPLETE else _HAND_WAITS
    if seat is not to_play:
        return Reason("not_your_turn", f"It is {to_play}'s turn to play.", {"to_play": to_play})
    return None


def cards(table: Table, seat: Seat, held: Sequence[Card]) -> dict[Card, Reason | None]:
    """Why each card that `seat` holds may not be played."""
    if reason := turn(table, seat):
        return dict.fromkeys(held, reason)
    trick = table.trick
    reasons: dict[Card, Reason | None] = dict.fromkeys(held)
    if led := trick.led_suit:
        message = f"{led.capitalize()} were led and you still hold a {led.singular}."
        reasons = dict.fromkeys(held, Reason("must_follow_suit", message, {"suit": led}))
    return reasons | dict.fromkeys(trick.playable(held))


def play(table: Table, seat: Seat, held: Sequence[Card], card: Card) -> Reason | None:
    if card in held:
        return cards(table, seat, held)[card]
    not_held = Reason("card_not_held", f"You do not hold the {card.name}.", {"card": card.code})
    return turn(table, seat) or not_held


def hint(table: Table, seat: Seat) -> Reason | None:
    if not table.settings.hints:
        return halted(table) or _HINTS_DISABLED
    return turn(table, seat)


def undo(table: Table, seat: Seat) -> Reason | None:
    if reason := halted(table):
        return reason
    if not table.settings.undo:
        return _UNDO_DISABLED
    if seat not in table.own_plays or seat in table.advanced:
        return _NOTHING_TO_UNDO
    order = [player for player, _ in table.trick.plays]
    for later in order[order.index(seat) + 1 :]:
        if later in table.own_plays or table.seats[later].controller is Controller.CLIENT:
            message = f"{later.capitalize()} has played since your card."
            return Reason("undo_blocked", message, {"seat": later})
    return None


def advance(table: Table, seat: Seat) -> Reason | None:
    if reason := halted(table):
        return reason
    if table.phase not in STOPS:
        return _NOTHING_TO_ADVANCE
    return ALREADY_ADVANCED if seat in table.advanced else None


def pause(table: Table) -> Reason | None:
    return over(table) or (PAUSED if table.pause is Pause.REQUESTED else None)


def resume(table: Table) -> Reason | None:
    return over(table) or (None if table.pause else NOT_PAUSED)
