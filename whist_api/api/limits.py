"""Limit the rate of requests. Each process counts its own, by the minute."""

import ipaddress
import math
import re
import time
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress

from whist_api.api.request import current_context, request
from whist_api.core.context import Context
from whist_api.core.fair_queue import CALLER
from whist_api.core.tokens import TokenKind
from whist_api.core.waiters import COUNTED_ADDRESS
from whist_api.rules.reasons import Reason, Refused

_WITH_PORT = re.compile(r"(?P<ipv4>[0-9.]+):[0-9]+|\[(?P<ipv6>.+)\](:[0-9]+)?")
_PLAYERS_AT_AN_ADDRESS = 10  # an address or an API key may guess as often as this many players


class _Counts:
    def __init__(self) -> None:
        self.by_caller: Counter[Hashable] = Counter()
        self.minute_ends = 0.0


def check_rate(context: Context, caller: Hashable, per_minute: int, uses: int = 1) -> None:
    """Count some uses by `caller`, which is any key, and refuse them if that is over the limit."""
    if not context.config.rate_limit:
        return
    counts, now = context.instance(_Counts), time.monotonic()
    if now >= counts.minute_ends:
        counts.by_caller, counts.minute_ends = Counter(), now + 60
    key = hash(caller)  # so that long tokens take no memory
    counts.by_caller[key] += uses
    if counts.by_caller[key] > per_minute:
        seconds = math.ceil(counts.minute_ends - now)
        raise Refused(Reason("rate_limited", variant="requests", retry_after=seconds))


def count_request(token: str, scope: str | None) -> None:
    """Count a request against its token, and note the address that its waits count against."""
    context = current_context()
    check_rate(context, (token, scope), context.config.requests_per_minute)
    by_address = context.config.max_waiters_per_address and not _is_key(token)
    COUNTED_ADDRESS.set(_network(request.remote_addr) if by_address else None)


def count_creation(token: str | None) -> None:
    if not _is_key(token):
        context = current_context()
        check_rate(context, _network(request.remote_addr), context.config.creations_per_minute)


def name_caller(token: str | None) -> None:
    """Say in whose turn the request's costly work is done."""
    CALLER.set(token or _network(request.remote_addr) or "")


@contextmanager
def limiting_guesses(player_id: str | None, key_id: str | None = None) -> Iterator[None]:
    """Count a block that ends in an unknown handle, and let none begin after too many of those.

    A known handle is refused then too, or the refusals would tell the two apart.
    """
    context = current_context()
    most = context.config.unknown_handles_per_minute
    # Anyone can create more players, so their address is counted as well.
    crowd = _network(request.remote_addr) if player_id else key_id
    allowances = {("guesses", crowd): most * _PLAYERS_AT_AN_ADDRESS}
    if player_id:
        allowances["guesses", player_id] = most
    for guesser, allowance in allowances.items():
        check_rate(context, guesser, allowance - 1, uses=0)
    try:
        yield
    except Refused as refusal:
        if refusal.reason == Reason("not_found", variant="handle"):
            for guesser, allowance in allowances.items():
                check_rate(context, guesser, allowance)
        raise


def limiting_invitations(
    count: int, player_id: str | None, key_id: str | None
) -> AbstractContextManager[None]:
    """Count the invitations that a host is about to send, and limit the guesses among them."""
    if not count:
        return nullcontext()
    if player_id:
        context = current_context()
        most = context.config.invitations_per_minute
        check_rate(context, ("invitations", player_id), most, uses=count)
    return limiting_guesses(player_id, key_id)


def _is_key(token: str | None) -> bool:
    # A platform serves all its users from one address, so a key has only its token's limits.
    return token is not None and token.startswith(TokenKind.KEY)


def _network(address: str | None) -> str | None:
    """Drop the port that some gateways add, and take an IPv6 client's whole /64 as one."""
    if with_port := _WITH_PORT.fullmatch(address or ""):
        address = with_port["ipv4"] or with_port["ipv6"]
    with suppress(ValueError):
        ipv6 = ipaddress.IPv6Address(address)
        return str(ipv6.ipv4_mapped or ipaddress.IPv6Network((ipv6, 64), strict=False))
    return address
