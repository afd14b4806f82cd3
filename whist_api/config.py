"""Read the settings from the environment, once, at start."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote, unquote

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

# A client has this long to send a request's headers, and as long again for its body.
SECONDS_TO_SEND = 10

_POSTGRESQL = "postgresql://"
_SCHEME = re.compile(r"postgres(ql)?(\+\w+)?://")
# An @ in a later parameter, as in host:5432/db?user=a@b, does not end a password.
_PASSWORD = re.compile(r"^([^:/@\[]*:)(?![^@]*\?\w+=)([^@]*)(?=@)")
_HOST_PARAMETER = re.compile(r"(?<=[?&])host=([^&:]+):([0-9]+)(&|$)")


class BadSetting(Exception):
    """Says, in one line, which setting is wrong and what it takes."""


@dataclass(frozen=True, slots=True)
class Config:
    """Each field is set by the variable `WHIST_<FIELD>`."""

    database_url: str = field(default="sqlite:///whist.db", repr=False)
    database_listen_url: str | None = field(default=None, repr=False)
    database_connections: int = 10
    database_pooler: bool | None = None  # None is for each connection to find out
    require_postgresql: bool = False
    require_key: bool = False
    play_page: bool = True
    languages: tuple[str, ...] = ()
    locale_dir: str | None = None
    cors_origins: tuple[str, ...] = ()
    proxies: int = 0
    rate_limit: bool = True
    creations_per_minute: int = 600
    requests_per_minute: int = 3000
    reviews_per_minute: int = 60
    invitations_per_minute: int = 30
    unknown_handles_per_minute: int = 20
    max_waiters: int = 5000
    max_waiters_per_token: int = 64
    max_waiters_per_address: int = 0
    heartbeat_seconds: int = 15
    keepalive_seconds: int = 75
    retention_days: int = 0
    log_level: str = "info"

    @property
    def uses_postgresql(self) -> bool:
        return self.database_url.startswith(_POSTGRESQL)


def read_config(environment: Mapping[str, str]) -> Config:
    values = {}
    for setting, parse in _PARSERS.items():
        name = f"WHIST_{setting.upper()}"
        if name in environment:
            try:
                values[setting] = parse(environment[name].strip())
            except ValueError as error:
                raise BadSetting(f"{name} must be {error}.") from None
    config = Config(**values)
    if config.require_postgresql and not config.uses_postgresql:
        raise BadSetting(
            "WHIST_DATABASE_URL must be a postgresql:// URL, as WHIST_REQUIRE_POSTGRESQL is on."
        )
    return config


def _switch(text: str) -> bool:
    if text.lower() in ("on", "true", "yes", "1"):
        return True
    if text.lower() in ("off", "false", "no", "0"):
        return False
    raise ValueError(f"on or off, not {text!r}")


def _switch_or_auto(text: str) -> bool | None:
    try:
        return None if text.lower() == "auto" else _switch(text)
    except ValueError as error:
        raise ValueError(f"auto, {error}") from None


def _number(minimum: int, maximum: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if re.fullmatch("[0-9]{1,10}", text) and minimum <= int(text) <= maximum:
            return int(text)
        raise ValueError(f"a whole number from {minimum} to {maximum}, not {text!r}")

    return parse


def _origins(text: str) -> tuple[str, ...]:
    origins = tuple(origin.rstrip("/") for origin in text.replace(",", " ").split())
    for origin in origins:
        if not re.fullmatch(r"\*|[a-z][a-z0-9+.-]*://([\w.-]+|\[[0-9a-f:]+\])(:[0-9]+)?", origin):
            raise ValueError(f"* or origins such as https://app.example.com, not {origin!r}")
    return origins


def _log_level(text: str) -> str:
    if text.lower() in ("debug", "info", "warning", "error"):
        return text.lower()
    raise ValueError(f"debug, info, warning or error, not {text!r}")


def _database_url(text: str) -> str:
    if _SCHEME.match(text):
        return _postgresql_url(text)
    error = ValueError("sqlite:///path/to/file or postgresql://user:password@host:port/database")
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise error from None
    if url.drivername != "sqlite" or url.host or url.database in (None, "", ":memory:"):
        raise error
    return text


def _postgresql_url(text: str) -> str:
    """Rewrite a URL for libpq. It may use SQLAlchemy's spellings, which libpq refuses:

    a +driver, a password with a bare / or %, and ?host=one:5432&host=two:5432.
    """
    if not (scheme := _SCHEME.match(text)):
        raise ValueError("postgresql://user:password@host:port/database")
    rest = text[scheme.end() :]
    rest = _PASSWORD.sub(lambda found: found[1] + quote(unquote(found[2]), safe=""), rest)
    if addresses := _HOST_PARAMETER.findall(rest):
        hosts, ports, _ = map(",".join, zip(*addresses, strict=True))
        rest = _HOST_PARAMETER.sub("", rest).replace("?", f"?host={hosts}&port={ports}&", 1)
    return _POSTGRESQL + rest.removesuffix("&")


_PARSERS: dict[str, Callable[[str], Any]] = {
    "database_url": _database_url,
    "database_listen_url": lambda text: _postgresql_url(text) if text else None,
    "database_connections": _number(1, 1000),
    "database_pooler": _switch_or_auto,
    "require_postgresql": _switch,
    "require_key": _switch,
    "play_page": _switch,
    "languages": lambda text: tuple(text.lower().replace("_", "-").replace(",", " ").split()),
    "locale_dir": lambda text: text or None,
    "cors_origins": _origins,
    "proxies": _number(0, 10),
    "rate_limit": _switch,
    "creations_per_minute": _number(1, 10**9),
    "requests_per_minute": _number(1, 10**9),
    "reviews_per_minute": _number(1, 10**9),
    "invitations_per_minute": _number(1, 10**9),
    "unknown_handles_per_minute": _number(1, 10**9),
    "max_waiters": _number(0, 10**6),
    "max_waiters_per_token": _number(1, 10**6),
    "max_waiters_per_address": _number(0, 10**6),
    "heartbeat_seconds": _number(1, 300),
    "keepalive_seconds": _number(1, 86400),
    "retention_days": _number(0, 36500),
    "log_level": _log_level,
}


def without_secrets(url: str) -> str:
    """Return a database URL with no password, so that a message can show it."""
    return re.sub("//[^/]*@", "//", url.partition("?")[0])
