"""Load the gettext catalogues, and choose the language of a request."""

import gettext
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, read_po
from werkzeug.http import parse_accept_header

from whist_api.config import BadSetting

SHIPPED = Path(__file__).with_name("locale")
DOMAINS = ("messages", "page")
ENGLISH = "en"

# Translations by their English, which follows "context\x04" if it has one, as in gettext. One that
# depends on a count has a form for each of CLDR's plural categories, such as "one" and "other".
Translations = dict[str, str | dict[str, str]]

_MAX_HEADER_LENGTH = 500
_TAG = re.compile("[a-z]{2,3}(-[A-Z][a-z]{3})?(-[A-Z]{2}|-[0-9]{3})?")
_PLACEHOLDER = re.compile(r"\{([A-Za-z_][A-Za-z0-9_]*)\}")
_PO_LINE = re.compile(r'(?:#.*|(?:(msg[a-z_]+\[?)(?:[0-9]+\])?\s+)?"(?:[^"\\]|\\.)*")?')
_MAY_FOLLOW = {
    "msgctxt": ("msgid",),
    "msgid": ("msgid_plural", "msgstr"),
    "msgstr": ("msgctxt", "msgid"),
    "msgid_plural": ("msgstr[",),
    "msgstr[": ("msgstr[", "msgctxt", "msgid"),
}
# Between them, these fall in every plural category that a language has for whole numbers.
_SAMPLE_COUNTS = (*range(1, 200), 0, 1_000_000)


@dataclass(frozen=True, eq=False)
class Language:
    """Holds a language that is offered, with its translations by domain."""

    tag: str
    locale: Locale
    domains: Mapping[str, Translations]

    @property
    def name(self) -> str:
        """Return the language's name for itself, as it would stand in a menu."""
        name = self.locale.display_name or self.tag
        return name[0].upper() + name[1:]

    def pgettext(self, context: str, english: str, count: int | None = None) -> str:
        """Translate one of the server's messages. With no count, a plural has its general form."""
        found = self.domains["messages"].get(f"{context}\x04{english}", english)
        if isinstance(found, str):
            return found
        return found.get(
            "other" if count is None else self.locale.plural_form(count), found["other"]
        )


class Languages:
    """Holds the languages that are offered. English comes first, and is always among them."""

    def __init__(self, languages: list[Language]) -> None:
        self._by_tag = {language.tag.lower(): language for language in languages}
        self._cached_match = lru_cache(maxsize=256)(self._match)
        self.english = self._by_tag[ENGLISH]

    def __iter__(self) -> Iterator[Language]:
        return iter(self._by_tag.values())

    def negotiate(self, accept_language: str | None) -> Language:
        """Choose the language that an `Accept-Language` header likes best, or else English."""
        if not accept_language or len(accept_language) > _MAX_HEADER_LENGTH:
            return self.english
        return self._cached_match(accept_language)

    def _match(self, header: str) -> Language:
        # Werkzeug's own best_match gives English for "es-MX, en;q=0.5".
        wishes = parse_accept_header(header.lower())
        refused = {tag for tag, quality in wishes if not quality}
        for wish, _ in wishes:
            for tag in () if wish in refused else _widening(wish):
                if tag in self._by_tag and tag not in refused:
                    return self._by_tag[tag]
        return self.english


@cache
def load_languages(only: tuple[str, ...] = (), folder: str | None = None) -> Languages:
    """Read our catalogues, and over them those in an operator's folder.

    `only` and `folder` are WHIST_LANGUAGES and WHIST_LOCALE_DIR. Any error raises BadSetting.
    """
    if folder and not Path(folder).is_dir():
        raise BadSetting(f"WHIST_LOCALE_DIR must be a folder, not {folder!r}.")
    files = [*_find_catalogues(SHIPPED), *(_find_catalogues(Path(folder)) if folder else ())]
    tags = [ENGLISH, *sorted({tag for tag, _ in files} - {ENGLISH})]
    if unknown := sorted({*only} - {tag.lower() for tag in tags}):
        raise BadSetting(f"WHIST_LANGUAGES must be among {', '.join(tags)}, not {unknown[0]!r}.")
    offered = [tag for tag in tags if not only or tag.lower() in (ENGLISH, *only)]
    return Languages([_load_language(tag, files) for tag in offered])


def key_of(message: Message) -> str:
    """Return the key under which a message is found in `Translations`."""
    english = message.id if isinstance(message.id, str) else message.id[0]
    return f"{message.context}\x04{english}" if message.context else english


def _widening(tag: str) -> Iterator[str]:
    """Yield a tag and the wider ones that it belongs to: es-MX, and then es."""
    while tag:
        yield tag
        tag = tag.rpartition("-")[0]


def _find_catalogues(folder: Path) -> Iterator[tuple[str, Path]]:
    """Yield each .po file with its language's tag. One that would be passed over is refused."""
    for pattern in ("*.po", "*/*.po", "*/*/*.po"):
        for path in sorted(folder.glob(pattern)):
            language, *rest = path.relative_to(folder).parts
            if rest != ["LC_MESSAGES", path.name] or path.stem not in DOMAINS:
                raise _refusal(path, "it must be at LANGUAGE/LC_MESSAGES/page.po or messages.po")
            tag = language.replace("_", "-")
            if not _is_language(tag):
                raise _refusal(path, f"{language!r} is not a known language, such as fr or pt_BR")
            yield tag, path


def _is_language(tag: str) -> bool:
    try:
        return bool(_TAG.fullmatch(tag) and Locale.parse(tag, sep="-"))
    except UnknownLocaleError:
        return False


def _load_language(tag: str, files: list[tuple[str, Path]]) -> Language:
    locale = Locale.parse(tag, sep="-")
    domains: dict[str, Translations] = {domain: {} for domain in DOMAINS}
    for layer in reversed([*_widening(tag)]):
        for path in (path for file_tag, path in files if file_tag == layer):
            try:
                domains[path.stem] |= _read_translations(path, locale)
            except UnicodeDecodeError:
                raise _refusal(path, "it must be saved as UTF-8") from None
            except (OSError, LookupError, ValueError, PoFileError) as error:
                raise _refusal(path, str(error)) from None
    return Language(tag, locale, domains)


def _refusal(path: Path, error: str) -> BadSetting:
    return BadSetting(" ".join(f"Cannot use the catalogue {path}: {error}.".splitlines()))


def _read_translations(path: Path, locale: Locale) -> Translations:
    lines = path.read_text(encoding="utf-8-sig").split("\n")
    _check_syntax(lines)
    catalog = read_po(lines, locale, abort_invalid=True)
    form_of = _forms_by_category(catalog, locale)

    translations: Translations = {}
    for message in catalog:
        forms = [message.string] if isinstance(message.string, str) else [*(message.string or ())]
        if not message.id or message.fuzzy or not any(forms):
            continue
        if error := _error_in(message, forms):
            raise ValueError(f"the translation at line {message.lineno} {error}")
        translations[key_of(message)] = (
            {category: forms[index] for category, index in form_of.items()}
            if message.pluralizable
            else forms[0]
        )
    return translations


def _check_syntax(lines: list[str]) -> None:
    """Refuse what Babel would silently misread: a missing quote, or a msgstr with no msgid."""
    previous = "msgstr"
    for number, line in enumerate(lines, 1):
        if not (parts := _PO_LINE.fullmatch(line.strip())):
            raise ValueError(f"line {number} is not a comment, or a keyword and a quoted string")
        if parts[1] and parts[1] not in _MAY_FOLLOW[previous]:
            raise ValueError(f"line {number} should begin with {_MAY_FOLLOW[previous][-1]}")
        previous = parts[1] or previous


def _forms_by_category(catalog: Catalog, locale: Locale) -> dict[str, int]:
    """Match gettext's numbered plural forms to the named ones that a browser chooses among."""
    try:
        choose = gettext.c2py(catalog.plural_expr)
        chosen = {count: choose(count) for count in _SAMPLE_COUNTS}
    except (ValueError, SyntaxError, ZeroDivisionError):
        raise ValueError("its Plural-Forms has a bad expression") from None
    if not {*chosen.values()} <= {*range(catalog.num_plurals)}:
        raise ValueError("its Plural-Forms chooses a form beyond nplurals")
    forms: dict[str, int] = {}
    for count, index in chosen.items():
        forms.setdefault(locale.plural_form(count), index)
    return {"other": catalog.num_plurals - 1} | forms


def _error_in(message: Message, forms: list[str]) -> str | None:
    english = message.id if isinstance(message.id, str) else message.id[-1]
    wanted = {*_PLACEHOLDER.findall(english)}
    for number, form in enumerate(forms, 1):
        if not form:
            return "lacks one of its plural forms"
        if {"{", "}"} & {*_PLACEHOLDER.sub("", form)}:
            return "has braces that hold no plain name"
        # A form for one or two may spell its number out. The last serves too many for that.
        optional = {"count"} if number < len(forms) else set()
        allowed = wanted | {"count"} if message.pluralizable else wanted
        if not wanted - optional <= {*_PLACEHOLDER.findall(form)} <= allowed:
            names = ", ".join(f"{{{name}}}" for name in sorted(wanted)) or "none"
            return f"must have the placeholders of its English ({names})"
    return None
