"""Split PBN text into games, keeping the tags that describe each deal."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from whist_api.rules.reasons import Reason, Refused

_WANTED = frozenset({"event", "board", "dealer", "deal", "contract", "turnup"})
_BLANK_LINES = "\n"  # no tag has this name
_MAX_VALUE_LENGTH = 255  # as long as PBN lets a line be
_MAX_EXCESS_OF_BROKEN_TAGS = 1000  # over the whole ones that have come before
# What matches nothing, such as an auction or a table's rows, is skipped. No branch can scan
# the same text twice, so the time is linear in the size.
_TOKENS = re.compile(
    r"""
      ^\ufeff?%.*
    | ;.*
    | \{ [^}]*+ \}
    | (?P<open_comment> \{ )
    | \[ \s*+ (?P<name>\w++) \s*+ " (?P<value> (?:[^"\\\n]|\\.)*+ ) " \s*+ \]
    | (?P<broken_tag> \[ .* )
    | " [^"\n]*+ "?
    | (?P<blank_lines> \n (?:[ \t]*+\n)++ )
    """,
    re.MULTILINE | re.VERBOSE,
)


class Tag(NamedTuple):
    line: int
    value: str


class Game(NamedTuple):
    line: int  # of its Deal tag, or else of its first
    tags: dict[str, str]  # by name, in lower case


def split_games(text: str) -> Iterator[Game]:
    """Yield each game. A value of `#` repeats the last game's, and `##x` makes x the default."""
    previous: dict[str, str] = {}
    defaults: dict[str, str] = {}
    for first_line, raw in _raw_games(text.replace("\r\n", "\n").replace("\r", "\n")):
        tags = dict(defaults)
        for name, (_, value) in raw.items():
            if value.startswith("##"):
                value = defaults[name] = value.removeprefix("##")
            elif value == "#":
                value = previous.get(name, "")
            tags[name] = value
        previous |= tags
        yield Game(raw["deal"].line if "deal" in raw else first_line, tags)


def _raw_games(text: str) -> Iterator[tuple[int, dict[str, Tag]]]:
    """Yield the first line and the tags of each game. A tag that comes again is ignored.

    Files are often joined with no blank line, so a second Deal starts a game too. That game begins
    at the first tag that came again after the Deal before.
    """
    first_line = next_line = 0
    tags: dict[str, Tag] = {}
    following: dict[str, Tag] = {}  # the next game's, if another Deal comes
    for name, tag in _tags(text):
        if name == _BLANK_LINES:
            if first_line:
                yield first_line, following | tags
            first_line, next_line, tags, following = 0, 0, {}, {}
            continue
        first_line = first_line or tag.line
        if name in tags and "deal" in tags:
            next_line = next_line or tag.line
        if name in _WANTED:
            (following if next_line else tags).setdefault(name, tag)
        if "deal" in following:
            yield first_line, tags
            first_line, next_line, tags, following = next_line, 0, following, {}
    if first_line:
        yield first_line, following | tags


def _tags(text: str) -> Iterator[tuple[str, Tag]]:
    """Yield each tag with its name in lower case, and each break between games."""
    line, counted_to, end = 1, 0, len(text.rstrip())
    excess_of_broken = 0
    for token in _tokens(text):
        kind = token.lastgroup
        line += text.count("\n", counted_to, token.start())
        counted_to = token.start()
        if kind == "open_comment":
            raise Refused(Reason("pbn_cut_off", variant="comment", line=line))
        if kind == "broken_tag" and token.end() >= end and "]" not in token[0]:
            raise Refused(Reason("pbn_cut_off", variant="tag", line=line))
        excess_of_broken += (kind == "broken_tag") - (kind == "value")
        if excess_of_broken > _MAX_EXCESS_OF_BROKEN_TAGS:
            raise Refused(Reason("pbn_broken_tags", line=line))

        name = _BLANK_LINES if kind == "blank_lines" else (token["name"] or "").lower()
        value = token["value"][:_MAX_VALUE_LENGTH] if name in _WANTED else ""
        yield name, Tag(line, value and re.sub(r'\\([\\"])', r"\1", value))


def _tokens(text: str) -> Iterator[re.Match[str]]:
    """Yield every token except comments and strings."""
    return (token for token in _TOKENS.finditer(text) if token.lastgroup)
