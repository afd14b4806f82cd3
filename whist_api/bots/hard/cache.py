"""Look at the files in which numba keeps Hard's machine code, without importing numba."""

import hashlib
import os
import sys
from contextlib import suppress
from pathlib import Path

_PACKAGE = Path(__file__).parent
_STAMP = "hard.stamp"


def folder() -> Path | None:
    """Return the first of numba's three places for a cache that can be written, if any can."""
    xdg = os.environ.get("XDG_CACHE_HOME", "~/.cache")
    in_home = Path("~/Library/Caches" if sys.platform == "darwin" else xdg, "numba")
    places = [os.environ.get("NUMBA_CACHE_DIR"), _PACKAGE / "__pycache__", in_home]
    for place in filter(None, places):
        with suppress(OSError, RuntimeError):  # the second is for a user with no home
            path = Path(place).expanduser()
            path.mkdir(parents=True, exist_ok=True)
            if os.access(path, os.W_OK):
                return path
    return None


def stamp() -> None:
    """Note that the cache, as it is now, holds the code of these sources."""
    if (place := folder()) and not is_stamped():
        with suppress(OSError):
            (place / _STAMP).write_bytes(_digest())


def is_stamped() -> bool:
    """Return True if neither the cache nor the sources have changed since `stamp`.

    It takes a millisecond, but is only a hint: another processor needs other code, for example.
    """
    place = folder()
    try:
        return place is not None and (place / _STAMP).read_bytes() == _digest()
    except OSError:
        return False


def clear() -> None:
    for file in _files():
        file.unlink(missing_ok=True)


def _files() -> list[Path]:
    # In a folder that other packages share, numba makes one of our own.
    patterns, place = ("compiled.*.nb[ci]", "hard_*/compiled.*.nb[ci]"), folder()
    return sorted(file for pattern in patterns for file in place.glob(pattern)) if place else []


def _digest() -> bytes:
    files = [*sorted(_PACKAGE.parent.rglob("*.py")), *_files()]
    return hashlib.sha256(sys.version.encode() + b"".join(map(Path.read_bytes, files))).digest()
