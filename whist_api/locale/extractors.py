"""These functions find the server's and the page's messages for `pybabel extract`."""

import ast
import re
import runpy
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import IO

from whist_api.api.responses import TITLES
from whist_api.api.translation import FIELD_ERRORS
from whist_api.rules.cards import PACK, TrumpName
from whist_api.rules.seats import Seat
from whist_api.rules.settings import PRESET_DESCRIPTIONS

# What Babel asks of an extractor: the line, the function, its strings, and notes for translators.
Found = tuple[int, str, tuple[str, ...], list[str]]

_STRINGS_TAKEN = {"_": 1, "pgettext": 2, "ngettext": 2, "npgettext": 3}
_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_CALL = re.compile(r"(?<!function )(?<![\w$])(_|n?p?gettext)\(")
_ARGUMENT = re.compile(rf"\s*((?:{_STRING})(?:\s*\+\s*(?:{_STRING}))*)\s*[,)]")
_NOTE = re.compile(r"// (Translators:.*(?:\n\s*//.*)*)")

_UNTRANSLATED = ("script", "noscript", "svg")
_VOID = ("br", "hr", "img", "input", "link", "meta")


def catalogue(file: IO[bytes], *_: object, options: object) -> Iterator[Found]:
    """Find the sentences of a module's `MESSAGES`, some of which only exist once it has run."""
    for message in runpy.run_path(file.name).get("MESSAGES", ()):
        if message.counts:
            yield 1, "npgettext", (message.context, message.template, message.template), []
        elif message.template != "{errors}":
            yield 1, "pgettext", (message.context, message.template), []


def words(_file: IO[bytes], *_: object, options: object) -> Iterator[Found]:
    """List the words that fill the server's sentences, and its labels."""
    in_a_sentence = "It fills {card} and the like, so include any article that the card needs."
    groups: list[tuple[str, Iterable[str], list[str]]] = [
        ("card in a sentence", [card.name for card in PACK], [in_a_sentence]),
        ("card label", [card.name.capitalize() for card in PACK], []),
        ("seat", Seat, []),
        ("suit", TrumpName, []),
        ("tournament format", ["drive", "duplicate"], ["Include any article that it needs."]),
        ("preset", PRESET_DESCRIPTIONS.values(), []),
        ("HTTP status", TITLES.values(), []),
        ("field errors", [FIELD_ERRORS], []),
    ]
    for context, texts, notes in groups:
        for text in texts:
            yield 1, "pgettext", (context, str(text)), notes


def javascript(file: IO[bytes], *_: object, options: object) -> Iterator[Found]:
    """Find the calls of i18n.js's functions. One whose message is not a literal is an error.

    Babel's own extractor misses a call in another's params, as in `_("{a}", { a: _("b") })`.
    """
    source = file.read().decode()
    if "export function pgettext(" in source:
        return  # i18n.js itself
    since = 0
    for call in _CALL.finditer(source):
        line, position = source.count("\n", 0, call.start()) + 1, call.end()
        strings: list[str] = []
        while len(strings) < _STRINGS_TAKEN[call[1]]:
            if not (argument := _ARGUMENT.match(source, position)):
                raise ValueError(f"{file.name}:{line}: {call[1]}() takes plain string literals.")
            strings.append("".join(map(ast.literal_eval, re.findall(_STRING, argument[1]))))
            position = argument.end()
        notes = _NOTE.findall(source, since, call.start())
        since = position
        yield line, call[1], (*strings,), [re.sub(r"\s*\n\s*//", "", note) for note in notes]


def html(file: IO[bytes], *_: object, options: object) -> Iterator[Found]:
    """Find the text and labels that `translateMarkup` in i18n.js looks up."""
    parser = _Tree()
    parser.feed(file.read().decode())
    return _messages_in(parser.open[0])


@dataclass
class _Element:
    tag: str
    attributes: dict[str, str | None]
    line: int
    children: list["_Element | str"] = field(default_factory=list)

    def inner_html(self) -> str:
        return "".join(
            child if isinstance(child, str) else f"<{child.tag}>{child.inner_html()}</{child.tag}>"
            for child in self.children
        )


class _Tree(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [_Element("", {}, 0)]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = _Element(tag, dict(attrs), self.getpos()[0])
        self.open[-1].children.append(element)
        if tag not in _VOID:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if tag not in _VOID:
            self.open.pop()

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)


def _messages_in(element: _Element) -> Iterator[Found]:
    attributes = element.attributes
    if element.tag in _UNTRANSLATED or attributes.get("translate") == "no":
        return
    labels = ["content"] if attributes.get("name") == "description" else ["aria-label", "title"]
    has_emphasis = any(getattr(child, "tag", "") == "strong" for child in element.children)
    parts = [attributes.get(name) or "" for name in labels]
    for part in [*parts, *([element.inner_html()] if has_emphasis else element.children)]:
        if isinstance(part, _Element):
            yield from _messages_in(part)
        elif text := re.sub("[ \n]+", " ", part.strip()):
            context = attributes.get("data-context")
            strings = (context, text) if context else (text,)
            yield element.line, "pgettext" if context else "_", strings, []
