"""Catalogues are complete, an operator's are checked, and a caller's language is chosen."""

import io

import pytest

from tests.support.catalogues import entry, plural_entry, template, write_catalogue
from tests.support.server import run_command
from whist_api import i18n
from whist_api.config import BadSetting, read_config
from whist_api.i18n import SHIPPED, key_of, load_languages
from whist_api.locale import extractors

TRICKS = ("{count} trick", "{count} tricks")


def load(folder, only=""):
    config = read_config({"WHIST_LOCALE_DIR": str(folder), "WHIST_LANGUAGES": only})
    return load_languages(config.languages, config.locale_dir)


def page_in(language, folder):
    return load(folder).negotiate(language).domains["page"]


@pytest.mark.parametrize("domain", [path.stem for path in SHIPPED.glob("*.cfg")])
def test_every_shipped_language_has_every_message(domain):
    """Loading drops what is fuzzy or empty, and refuses placeholders that differ."""
    messages = {key_of(message): message for message in template(domain) if message.id}
    assert messages
    for language in [*load_languages()][1:]:
        translations = language.domains[domain]
        assert sorted(messages.keys() ^ translations.keys()) == [], language.tag
        plurals = {key for key, forms in translations.items() if isinstance(forms, dict)}
        assert plurals == {key for key, message in messages.items() if message.pluralizable}


def extracted(extractor, source):
    file = io.BytesIO(source.encode())
    file.name = "example"
    return [(strings, notes) for _, _, strings, notes in extractor(file, options={})]


def test_calls_are_found_wherever_they_stand():
    source = """
        // Translators: A note
        // on two lines.
        _("Hello, " + '"{name}"', { name: pgettext("seat", "West"), other: "no message" });
        `${[`${npgettext("won", "One", "Many", count)}`]}`; not_("this");
    """
    assert extracted(extractors.javascript, source) == [
        (('Hello, "{name}"',), ["Translators: A note on two lines."]),
        (("seat", "West"), []),
        (("won", "One", "Many"), []),
    ]


@pytest.mark.parametrize("call", ["_(text)", "_(`a ${b}`)", '_("a" + b)', 'ngettext("a", b, 1)'])
def test_a_message_that_extraction_would_miss_is_an_error(call):
    with pytest.raises(ValueError, match=r"example:1: .* plain string literals"):
        extracted(extractors.javascript, call)


def test_the_text_and_labels_of_markup_are_found():
    source = """
        <meta name="description" content="About"><meta name="viewport" content="wide">
        <a aria-label="Label" data-context="link">Go <small>to
            it</small></a>
        <p>A <strong>whole</strong> sentence.</p><kbd translate="no">N</kbd><svg><g>x</g></svg>
    """
    assert [strings for strings, _ in extracted(extractors.html, source)] == [
        ("About",),
        ("link", "Label"),
        ("link", "Go"),
        ("to it",),
        ("A <strong>whole</strong> sentence.",),
    ]


@pytest.mark.parametrize(
    ("header", "tag"),
    [
        ("fr", "fr"),
        ("FR-ca", "fr"),
        ("fr-CA, en;q=0.5", "fr"),
        ("fr;q=0.4, pt-BR;q=0.9", "pt-BR"),
        ("ko, en-US;q=0.9, fr;q=0.8", "en"),
        ("ko, fr;q=0.1", "fr"),
        ("fr;q=0", "en"),
        ("fr-CA, fr;q=0", "en"),
        *((odd, "en") for odd in (None, "", "*", "ko", ";;,-", "fr;q=x", "fr;q=9", '"\x00ÿ')),
        pytest.param("fr," * 100_000, "en", id="enormous"),
    ],
)
def test_the_best_liked_language_is_chosen(tmp_path, header, tag):
    for language in ("fr", "pt_BR"):
        write_catalogue(tmp_path, language, "")
    assert load(tmp_path, "fr, pt_BR").negotiate(header).tag == tag


def test_an_operator_corrects_ours_and_adds_a_region(tmp_path, monkeypatch):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    monkeypatch.setattr(i18n, "SHIPPED", ours)
    write_catalogue(ours, "fr", entry("Hint", "Indice") + entry("Save", "Sauver"))
    fuzzy = "#, fuzzy\n" + entry("Menu", "Carte")
    write_catalogue(theirs, "fr", entry("Save", "Enregistrer") + entry("Hint", "") + fuzzy)
    write_catalogue(theirs, "fr_CA", entry("Hint", "Truc"))
    write_catalogue(theirs, "fr", entry("No.", "Non."), domain="messages")

    assert page_in("fr", theirs) == {"Hint": "Indice", "Save": "Enregistrer"}
    assert page_in("fr-CA", theirs) == {"Hint": "Truc", "Save": "Enregistrer"}
    assert load(theirs).negotiate("fr").domains["messages"] == {"No.": "Non."}
    assert [language.name for language in load(theirs, "fr")] == ["English", "Français"]


def test_numbered_plural_forms_get_their_names(tmp_path):
    polish = "nplurals=3; plural=n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2;"
    one, few, many = forms = ("jedna lewa", "{count} lewy", "{count} lew")
    write_catalogue(tmp_path, "pl", plural_entry(*TRICKS, *forms), plural_forms=polish)
    assert page_in("pl", tmp_path) == {
        "{count} trick": {"one": one, "few": few, "many": many, "other": many}
    }


def test_a_file_saved_on_windows_is_read(tmp_path):
    path = write_catalogue(tmp_path, "fr", entry("Settings", "Réglages"))
    path.write_text(path.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert page_in("fr", tmp_path) == {"Settings": "Réglages"}


@pytest.mark.parametrize(
    ("faulty", "words"),
    [
        ({"entries": 'msgid "Hint"\nmsgstr "Indice'}, "line 7"),
        ({"entries": 'msgid "Hint"\nmsgstr "Un "bon" indice"'}, "line 7"),
        ({"entries": 'msgstr "Indice"'}, "line 6 should begin with msgid"),
        ({"entries": entry("Hello, {name}", "Salut, {nom}")}, "placeholders"),
        ({"entries": entry("Hello, {name}", "Salut")}, "placeholders"),
        ({"entries": entry("Hello, {name}", "{name} {name.__class__}")}, "plain name"),
        ({"entries": entry("Hello, {name}", "{name} {0}")}, "plain name"),
        ({"entries": plural_entry(*TRICKS, "{count} pli")}, "plural forms"),
        ({"entries": plural_entry(*TRICKS, "un pli", "des plis")}, "placeholders"),
        ({"entries": plural_entry(*TRICKS, *["{count}"] * 3)}, "page.po"),
        ({"plural_forms": "nplurals=2; plural=n;"}, "Plural-Forms"),
        ({"plural_forms": "nplurals=2; plural=n/0;"}, "Plural-Forms"),
        ({"plural_forms": "nplurals=2; plural=exit();"}, "Plural-Forms"),
        ({"plural_forms": "nplurals=INTEGER; plural=EXPRESSION;"}, "INTEGER"),
        ({"language": "french"}, "not a known language"),
        ({"language": "qq"}, "not a known language"),
        ({"domain": "pgae"}, "must be at"),
    ],
)
def test_a_broken_catalogue_is_refused_by_name(tmp_path, faulty, words):
    path = write_catalogue(tmp_path, **{"language": "fr", "entries": ""} | faulty)
    with pytest.raises(BadSetting) as refusal:
        load(tmp_path)
    [line] = str(refusal.value).splitlines()
    assert str(path) in line
    assert words in line


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_refused(tmp_path, encoding):
    path = write_catalogue(tmp_path, "fr", entry("Settings", "Réglages"))
    path.write_text(path.read_text(), encoding=encoding)
    with pytest.raises(BadSetting, match=r"page\.po: it must be saved as UTF-8"):
        load(tmp_path)


def test_an_unknown_language_or_a_missing_folder_is_refused(tmp_path):
    with pytest.raises(BadSetting, match=r"WHIST_LANGUAGES must be among en.*, not 'ko'"):
        load(tmp_path, "en,ko")
    with pytest.raises(BadSetting, match=r"WHIST_LOCALE_DIR must be a folder, not .*absent"):
        load(tmp_path / "absent")


def test_the_server_does_not_start_with_a_broken_catalogue(tmp_path):
    path = write_catalogue(tmp_path, "fr", "nonsense")
    run = run_command("serve", cwd=tmp_path, WHIST_LOCALE_DIR=tmp_path)
    [line] = run.stderr.splitlines()
    assert (run.returncode, str(path) in line) == (1, True)
