"""Clean a name that others will see, so that it is visible, on one line, and reads one way."""

import re
from functools import lru_cache
from itertools import groupby
from unicodedata import category

# These draw nothing, though Unicode files them as letters, marks or symbols, or not yet at all.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u2065\u2800\u3164\uffa0\ufff0-\ufff8\ufffc\U0001d159"
    "\U000e0000-\U000e00ff\U000e01f0-\U000e0fff]"
)
# Persian, the Indic scripts and emoji need the two joiners, and Mongolian its vowel separator.
_JOINERS = "\u200c\u200d\u180e"
# A flag such as Scotland's is a black flag, and then its region in invisible tags.
_REGIONAL_FLAG = re.compile("(\U0001f3f4[\U000e0030-\U000e007a]{3,7}\U000e007f)")
_SPACES = re.compile(r"\s{2,}|[\t-\r\x1c-\x1f\x85\u2028\u2029]")
_MAX_MARKS = 6  # on one letter: more than any script needs, and too few to tower over the page


@lru_cache(maxsize=4096)
def clean_name(name: str | None) -> str | None:
    """Return the name without what is invisible or misleading, or None if nothing is left."""
    if name is None:
        return None
    pieces = _REGIONAL_FLAG.split(_SPACES.sub(" ", name))
    pieces[::2] = [_visible(piece) for piece in pieces[::2]]
    return _SPACES.sub(" ", "".join(pieces)).strip() or None


def _visible(text: str) -> str:
    drawn = [
        char
        for char in _BLANKS.sub("", text)
        if char in _JOINERS or category(char) not in ("Cc", "Cf", "Cs")
    ]
    kept, base = "", " "
    for attaches, group in groupby(drawn, _attaches):
        run = "".join(group)
        if not attaches:
            kept, base = kept + run, run[-1]
        elif not base.isspace():
            # No joiner has work to do on a plain Latin letter, except to disguise a twin.
            marks = [char for char in run if not (base.isascii() and char in _JOINERS)]
            kept += "".join(marks[:_MAX_MARKS])
    return kept


def _attaches(char: str) -> bool:
    return char in _JOINERS or category(char).startswith("M")
