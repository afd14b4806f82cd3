"""Make ids, and the secrets that callers hold. Only a secret's digest is ever stored."""

import base64
import hashlib
import hmac
import re
import secrets
from enum import StrEnum

NOBODY = ""  # the digest of no token, for a role that nobody is to have
ID_PATTERN = "[0-9a-f]{24}"
_ID = re.compile(ID_PATTERN)


class TokenKind(StrEnum):
    """A token starts with its kind, which tells people and secret scanners what they have found."""

    HOST = "whist_host_"
    SPECTATOR = "whist_spectator_"
    SEAT = "whist_seat_"
    INVITE = "whist_invite_"
    PLAYER = "whist_player_"
    KEY = "whist_key_"


_TOKEN = re.compile(f"(?:{'|'.join(TokenKind)})[A-Za-z0-9_-]{{32}}".encode())


class TokenFactory:
    """Makes tokens. Two factories with one secret make the same ones."""

    def __init__(self, secret: bytes | None = None) -> None:
        self._secret = secret or secrets.token_bytes(32)

    def token(self, kind: TokenKind, seat: str = "") -> str:
        return kind + _text(hmac.digest(self._secret, f"{kind}{seat}".encode(), "sha256")[:24])


def digest(secret: str) -> str:
    """Return 128 bits of SHA-256. Tokens are random, so a slow hash would add nothing."""
    return _text(hashlib.sha256(secret.encode()).digest()[:16])


def new_id() -> str:
    return secrets.token_hex(12)


def new_webhook_secret() -> str:
    return "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()


def holds_token(content: bytes) -> bool:
    return _TOKEN.search(content) is not None


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def _text(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()
