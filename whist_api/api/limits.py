"""Limit the rate of requests. Each process counts its own, by the minute."""

import ipaddress
import math
import re
import time
from collections import Counter
from collections.abc import Hashable
from contextlib import suppress

from whist_api.api.request import current_context, request
from whist_api.core.context import Context
from whist_api.core.fair_queue import CALLER
from whist_api.core.tokens import TokenKind
from whist_api.core.waiters import COUNTED_ADDRESS
from whist_api.rules.reasons import Reason, Refused

_WITH_PORT = re.compile(r"(?P<ipv4>[0-9.]+):[0-9]+|\[(?P<ipv6>.+)\](:[0-9]+)?")


class _Counts:
    def __init__(self) -> None:
        self.by_caller: Counter[Hashable] = Counter()
        self.minute_ends = 0.0


def check_rate(context: Context, caller: Hashable, per_minute: int) -> None:
    """Count one use by `caller`, which is any key, and refuse it if that is over the limit."""
    if not context.config.rate_limit:
        return
    counts, now = context.instance(_Counts), time.monotonic()
    if now >= counts.minute_ends:
        counts.by_caller, counts.minute_ends = Counter(), now + 60
    key = hash(caller)  # so that long tokens take no memory
    counts.by_caller[key] += 1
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
