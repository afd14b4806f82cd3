"""Explain refusals, hints and errors. The sentences are in `catalogue`."""

from collections.abc import Iterable, Mapping
from itertools import groupby, islice
from typing import Any

from whist_api.rules.cards import CARDS
from whist_api.rules.catalogue import CATALOGUE
from whist_api.rules.catalogue.message import Message

MOST_ERRORS = 20


class Reason:
    """Holds a stable code and its params, from which a sentence can be made in any language."""

    __slots__ = ("_message", "code", "params")

    def __init__(self, code: str, /, **params: Any) -> None:
        self.code = code
        self.params: Mapping[str, Any] = params
        self._message = ""

    @property
    def entry(self) -> Message:
        entry: Message = CATALOGUE[self.code, self.params.get("variant")]
        return entry

    @property
    def message(self) -> str:
        """Return the English sentence. It is cached, as a view gives one reason for many cards."""
        if not self._message:
            words = {name: _in_words(name, value) for name, value in self.params.items()}
            text = self.entry.template.format_map(words)
            # A list of errors starts with a field's name, whose case matters.
            self._message = text if "errors" in words else text[0].upper() + text[1:]
        return self._message

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Reason) and (self.code, self.params) == (other.code, other.params)

    def __hash__(self) -> int:
        return hash(self.code)

    def __repr__(self) -> str:
        return f"Reason({self.code!r}, **{self.params!r})"


def _in_words(name: str, value: Any) -> object:
    if name.endswith("card"):
        return CARDS[value].name
    if name == "errors":
        return " ".join(
            f"{field}: " + " ".join(Reason(why["code"], **why["params"]).message for why in errors)
            for field, errors in groupby(value, key=lambda error: error["field"])
        )
    return ", ".join(map(str, value)) if isinstance(value, list) else value


class Refused(Exception):
    """The request cannot be granted now, or for this caller."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return self.reason.message


class Invalid(Refused):
    """The request could never be granted. Each error is a field and what is wrong with it."""

    def __init__(self, code: str, errors: Iterable[tuple[str, Reason]]) -> None:
        self.errors = [*islice(errors, MOST_ERRORS)]
        listed = [
            {"field": name, "code": why.code, "params": why.params} for name, why in self.errors
        ]
        super().__init__(Reason(code, errors=listed))

    @classmethod
    def field(cls, code: str, field: str, reason: Reason) -> "Invalid":
        return cls(code, [(field, reason)])


def refuse_if(reason: Reason | None) -> None:
    if reason is not None:
        raise Refused(reason)
