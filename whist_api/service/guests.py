"""Invites: taking an open seat, and handing a seat to someone else."""

from collections.abc import Mapping
from dataclasses import replace

from whist_api.rules import seating
from whist_api.rules.occupants import Controller
from whist_api.rules.reasons import Reason, Refused
from whist_api.rules.seats import Seat
from whist_api.rules.settings import Difficulty
from whist_api.service import access, acting, reading, saving
from whist_api.service.access import Caller, Visit
from whist_api.service.context import Context
from whist_api.service.once import Intent, once
from whist_api.service.tokens import Kind, Mint, digest
from whist_api.storage.receipts import Receipt
from whist_api.storage.stored import StoredMatch

_WRONG_INVITE = Reason("invalid_token", "This invite is not for this seat, or has been replaced.")
_ALREADY_SEATED = Reason("already_seated", "You already have a seat in this match.")


def join(
    context: Context,
    caller: Caller,
    intent: Intent,
    stored: StoredMatch,
    seat: Seat,
    invite: str,
    name: str | None = None,
) -> Visit:
    """Seat the guest. The visit's token is the guest's new one."""
    player, match_id = caller.player, stored.table.id
    attempts = access.readings(context, stored)

    def attempt() -> Visit:
        before = next(attempts)
        locks = before.locks
        # A used invite stays in its lock, so that a latecomer hears that the seat is taken.
        if locks.invites.get(seat) != digest(invite):
            raise Refused(_WRONG_INVITE)
        match = seating.join(before.match, seat, name or (player.name if player else None))
        token = intent.mint().token(Kind.SEAT, seat)
        locks = replace(locks, seats={**locks.seats, seat: digest(token)})
        if player:
            if player.id in locks.players.values():
                raise Refused(_ALREADY_SEATED)
            locks = replace(locks, players={**locks.players, seat: player.id})
        receipt = intent.receipting(context, match_id, before.table.version)
        saved = saving.save(context, before, before.with_match(match, locks), receipt)
        return Visit(token, seat, False, saved, saved.match.events)

    def replay(receipt: Receipt) -> Visit:
        token = intent.mint().token(Kind.SEAT, seat)
        visit = access.admit(context, access.load(context, match_id), token, seat)
        return reading.reread(context, visit, receipt.version)

    return once(context, intent, attempt, replay)


def reassign(
    context: Context,
    visit: Visit,
    seat: Seat,
    controller: Controller,
    difficulty: Difficulty | None,
) -> tuple[Visit, str | None]:
    """Give a seat to a computer, or open it. Gives the new invite, if there is one."""
    invite = Mint().token(Kind.INVITE) if controller is Controller.OPEN else None

    def action(stored: StoredMatch) -> StoredMatch:
        match, locks = seating.reassign(stored.match, seat, controller, difficulty), stored.locks
        if match is stored.match:
            return stored
        locks = replace(
            locks,
            seats=without(locks.seats, seat),
            players=without(locks.players, seat),
            invites=without(locks.invites, seat) | ({seat: digest(invite)} if invite else {}),
        )
        return stored.with_match(match, locks)

    return acting.change(context, visit, Intent(), action), invite


def without(by_seat: Mapping[Seat, str], seat: Seat | None) -> dict[Seat, str]:
    return {other: value for other, value in by_seat.items() if other is not seat}
