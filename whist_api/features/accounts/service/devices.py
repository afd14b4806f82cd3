"""Give a player's devices their tokens, list them, and cut them off."""

from whist_api.core.context import Context
from whist_api.core.idempotency import IdempotentRequest, retry_or_replay
from whist_api.core.tokens import digest
from whist_api.db.notices import REVOKED, Notice
from whist_api.features.accounts.models import Device, PlayerSuspended
from whist_api.features.accounts.queries import devices, lock_player_row
from whist_api.features.accounts.service import new_player_token, require_key, require_player
from whist_api.features.accounts.service.players import get_player
from whist_api.rules.reasons import Reason, Refused

MAX_TOKENS = 50
MAX_CUT_OFF = 100  # the devices whose seat and host tokens are remembered to be dead


def create_token(
    context: Context,
    token: str | None,
    request: IdempotentRequest,
    player_id: str | None,
    revoke_others: bool,
) -> str:
    """Make another token for a key's player or, with no `player_id`, for the calling player.

    `token` is checked here, so that a repeat finds its receipt though the first revoked it.
    """

    def create() -> str:
        if player_id is None:
            player = require_player(context, token)
        else:
            player = get_player(context, require_key(context, token), player_id)
        device = Device(digest(new_player_token(request)), context.now())
        with context.database.transaction() as tx:
            # A suspended player may need a token from their key, to export or delete their data.
            lock_player_row(tx, player.id, even_if_suspended=True)
            request.save_receipt(context, tx, player.id)
            others = [] if revoke_others else devices.list_locked(tx, player.id)
            if len(others) >= MAX_TOKENS:
                raise Refused(Reason("too_many_tokens", max=MAX_TOKENS))
            devices.replace_all(tx, player.id, [*others, device])
        return player.id

    owner_id = retry_or_replay(context, request, create, lambda receipt: receipt.subject_id)
    if revoke_others:
        context.database.notify(Notice(REVOKED, owner_id))
    return new_player_token(request)


def list_devices(context: Context, player_id: str) -> list[Device]:
    return devices.list_devices(context.database, player_id)


def cut_off(context: Context, player_id: str, device_id: str) -> None:
    """Kill a device's token, and the seat and host tokens that it was given."""
    notice = Notice(REVOKED, player_id)
    with context.database.transaction(notice) as tx:
        lock_player_row(tx, player_id)
        present = devices.list_locked(tx, player_id)
        others = [device for device in present if device.id != device_id]
        if others == present:
            raise Refused(Reason("not_found", variant="device"))
        if not others:
            raise Refused(Reason("last_token"))
        devices.replace_all(tx, player_id, others)
        devices.remember_cut_off(tx, player_id, device_id, MAX_CUT_OFF)
    context.waiters.notify(notice)


def check_holder(context: Context, player_id: str, device_id: str | None) -> None:
    """Refuse a seat or host token whose player is suspended, or whose device was cut off."""
    suspended, dead_ids = devices.find_standing(context.database, player_id)
    if device_id in dead_ids:
        raise Refused(Reason("invalid_token", variant="cut_off"))
    if suspended:
        raise PlayerSuspended
