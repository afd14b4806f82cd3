"""Every screen and dialog is wholly translated, and has room for a longer language."""

import math
import re

import pytest
from babel.messages.pofile import write_po
from playwright.sync_api import expect

from tests.browser import misfits, tour
from tests.browser.visitor import SMALLEST
from tests.support.catalogues import template
from tests.support.server import Server
from whist_api.i18n import DOMAINS

# The pseudo-locale passes for Greek, so the dates and lists that Intl writes have no Latin letters.
PSEUDO = "el"
NAME = "Zóë"
ACCENTS = str.maketrans("aeiouyAEIOUY", "áéíóúýÁÉÍÓÚÝ")
# Translators are told that these must be one or two letters.
FIXED_LENGTH = ("letter on a card", "short for no trump")

# All that is shown or spoken, hidden or not. English is told by a vowel with no accent.
ENGLISH = """() => {
    const parts = document.querySelectorAll(":not(script, style, noscript, svg *, [translate=no])");
    const labels = ["aria-label", "aria-description", "title", "placeholder", "alt"];
    return [...parts]
        .flatMap((part) => [
            ...[...part.childNodes].map((node) => node instanceof Text && node.data),
            ...labels.map((name) => part.getAttribute(name)),
            ...["::before", "::after"].map(
                (place) => getComputedStyle(part, place).content.match(/^"(.*?)"/)?.[1],
            ),
        ])
        .filter((text) => text && /[aeiouy]/i.test(text));
}"""


def pseudo(english, growth=0.4):
    """Accent every vowel and lengthen every word, but leave placeholders and tags alone."""

    def stretched(match):
        word = match[0].translate(ACCENTS)
        return word + word[len(word) - math.ceil(len(word) * growth) :]

    return re.sub(r"[A-Za-z]+(?!\w*[}>])", stretched, english)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pseudo")
    catalogues = folder / PSEUDO / "LC_MESSAGES"
    catalogues.mkdir(parents=True)
    for domain in DOMAINS:
        catalog = template(domain)
        catalog.locale, catalog.fuzzy = PSEUDO, False
        for message in (message for message in catalog if message.id):
            if message.pluralizable:
                message.string = [pseudo(form) for form in message.id]
            else:
                message.string = pseudo(message.id, 0 if message.context in FIXED_LENGTH else 0.4)
        with (catalogues / f"{domain}.po").open("wb") as file:
            write_po(file, catalog)
    with Server(folder, WHIST_LOCALE_DIR=folder, WHIST_RATE_LIMIT="off") as running:
        yield running


def faults_of(visitor):
    page = visitor.page
    is_at_the_table = page.locator("#table").is_visible() and not visitor.dialog.count()
    layout = misfits.AT_THE_TABLE if is_at_the_table else misfits.ON_A_PAGE
    english = [f"{text} is English" for text in page.evaluate(ENGLISH)]
    return [*english, *page.evaluate(misfits.CUT_OFF), *page.evaluate(layout)]


@pytest.fixture
def faults_on(new_visitor):
    """Takes a tour in the pseudo-locale, on the smallest screen."""

    def faults_on(walk, *more, has_failed_requests=False):
        ada = new_visitor(SMALLEST, locale=PSEUDO)
        ada.translate = pseudo
        found = [(sign, fault) for sign in walk(ada, NAME, *more) for fault in faults_of(ada)]
        if has_failed_requests:
            ada.forgive_failed_requests()
        ada.page.close()
        return found

    return faults_on


def test_a_language_40_percent_longer_leaves_no_english_and_fits(faults_on, let_time_pass):
    assert [
        *faults_on(tour.tour_the_screens),
        *faults_on(tour.tour_clubs),
        *faults_on(tour.tour_a_solo_table),
        *faults_on(tour.tour_people),
        *faults_on(tour.tour_shared_tables, let_time_pass, has_failed_requests=True),
        *faults_on(tour.tour_the_other_dialogs, has_failed_requests=True),
    ] == []


def test_a_japanese_browser_gets_japanese_until_settings_say_otherwise(new_visitor):
    ada = new_visitor(locale="ja-JP")
    catalogues = []
    ada.page.on("request", lambda sent: catalogues.extend(re.findall(r"/locale/(\w+)", sent.url)))
    ada.page.goto(ada.url)
    ada.press("設定")
    # The description of a preset comes from the server.
    expect(ada.dialog).to_contain_text("最後に配ったカードで切り札が決まります。")
    expect(ada.page.locator("html")).to_have_attribute("lang", "ja")
    assert catalogues == ["ja"]

    tour.choose(ada, "この端末")
    ada.dialog.get_by_label("言語").select_option("Español")
    ada.press("保存")
    ada.press("Ajustes")
    expect(ada.dialog).to_contain_text("La última carta repartida marca el triunfo.")
    assert catalogues == ["ja", "es"]
