"""Translate a response's sentences and labels.

Views are built, and cached, in English. For any other language the finished JSON is copied, with
each sentence made again from its code and params, so English costs nothing extra.
"""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from babel.lists import format_list
from babel.numbers import format_decimal

from whist_api.i18n import ENGLISH, Language
from whist_api.rules.cards import CARDS
from whist_api.rules.catalogue.message import Message
from whist_api.rules.reasons import Reason
from whist_api.rules.types import Json

# The params that hold one of the game's words, and the gettext context of that word.
_WORD_PARAMS = {
    **dict.fromkeys(["seat", "seats", "to_play", "dealer", "first_dealer"], "seat"),
    **dict.fromkeys(["suit", "trump"], "suit"),
    "format": "tournament format",
}
_ALTERNATIVES = ("choices", "methods")
FIELD_ERRORS = "{field}: {sentences}"


def translate(node: Any, language: Language) -> Any:
    """Return JSON with every reason, problem and card label in it translated."""
    if language.tag == ENGLISH:
        return node
    if isinstance(node, list):
        return [translate(item, language) if isinstance(item, dict) else item for item in node]
    copy = {
        # A host's metadata is the host's own, whatever it looks like.
        name: translate(value, language)
        if isinstance(value, dict | list) and name not in ("metadata", "params")
        else value
        for name, value in node.items()
    }
    if "label" in node and "card" in node:
        copy["label"] = language.pgettext("card label", node["label"])
    elif "params" in node and "message" in node:
        copy["message"] = _sentence(node["code"], node["params"], language)
    elif "params" in node and "detail" in node:
        copy["title"] = language.pgettext("HTTP status", node["title"])
        copy["detail"] = _sentence(node["code"], node["params"], language)
    return copy


def template_of(message: Message, language: Language, count: int | None = None) -> str:
    return language.pgettext(message.context, message.template, count)


def _sentence(code: str, params: Mapping[str, Any], language: Language) -> str:
    if "errors" in params:
        return _field_errors(params["errors"], language)
    reason = Reason(code, **params)
    message = reason.entry
    template = template_of(message, language, params[message.counts] if message.counts else None)
    if template == message.template:
        return reason.message  # wholly in English, rather than with translated words in it
    text = template.format_map({name: _words(name, params[name], language) for name in params})
    return text[0].upper() + text[1:]


def _field_errors(errors: list[Json], language: Language) -> str:
    lines = []
    for field, group in groupby(errors, key=lambda error: error["field"]):
        sentences = " ".join(_sentence(error["code"], error["params"], language) for error in group)
        line = language.pgettext("field errors", FIELD_ERRORS)
        lines.append(line.format(field=field, sentences=sentences))
    return " ".join(lines)


def _words(name: str, value: Any, language: Language) -> object:
    if isinstance(value, list):
        items = [str(_words(name, item, language)) for item in value]
        return format_list(items, "or" if name in _ALTERNATIVES else "standard", language.locale)
    if name.endswith("card"):
        return language.pgettext("card in a sentence", CARDS[value].name)
    if isinstance(value, float):
        return format_decimal(value, "0.0", language.locale)
    if name in _WORD_PARAMS:
        return language.pgettext(_WORD_PARAMS[name], value)
    return value
