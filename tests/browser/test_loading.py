"""What the page fetches and when, and the language that it comes up in."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.network import dropped
from tests.support.catalogues import entry, plural_entry, write_catalogue
from tests.support.server import Server
from whist_api.pages.site import without_hash

SCORING = (
    "<strong>Each trick over six</strong> scores a point, so nine tricks score three. "
    "In the standard game, the first side to five points wins."
)
FRENCH = [
    entry("New match", "Nouvelle partie"),
    entry("Play", "Jouer"),
    entry(SCORING, "<img src=x> <strong>Chaque pli</strong> compte."),
    plural_entry("{count} card", "{count} cards", "{count} carte", "{count} cartes"),
]


@pytest.fixture(scope="module")
def translated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("translated")
    write_catalogue(folder, "fr", "".join(FRENCH))
    write_catalogue(folder, "de", entry("New match", "Neues Spiel"))
    with Server(folder, WHIST_LOCALE_DIR=folder) as running:
        yield running


def requests_of(visitor):
    requests = []
    visitor.page.on("request", lambda request: requests.append(request))
    return requests


def files_in(requests):
    urls = [request.url for request in requests]
    return {without_hash(url.partition("/play/")[2]) for url in urls if "/play/" in url}


def call_i18n(visitor, call):
    return visitor.page.evaluate(f"import('./play/i18n.js').then((i18n) => i18n.{call})")


def test_the_page_follows_the_browser_until_a_language_is_chosen(new_visitor, translated):
    ada = new_visitor(url=translated.url, locale="fr-CA")
    requests = requests_of(ada)
    ada.page.goto(ada.url)
    expect(ada.page.get_by_role("region", name="Jouer")).to_contain_text("Nouvelle partie")
    expect(ada.button("Quick match")).to_be_visible()
    expect(ada.page.locator("html")).to_have_attribute("lang", "fr")
    scoring = ada.page.locator("#how-to-play p", has_text="<img src=x> Chaque pli compte.")
    expect(scoring.locator("*")).to_have_text(["Chaque pli"])
    counted = [call_i18n(ada, f"ngettext('{{count}} card', '', {n})") for n in (0, 1.5, 2)]
    assert counted == ["0 carte", "1,5 carte", "2 cartes"]
    assert {name for name in files_in(requests) if "locale/" in name} == {"locale/fr.json"}

    requests.clear()
    call_i18n(ada, "setLanguage('de')")
    expect(ada.button("Neues Spiel")).to_be_visible()
    assert {name for name in files_in(requests) if "locale/" in name} == {"locale/de.json"}
    calls = [request for request in requests if "/v1/" in request.url]
    assert {call.headers["accept-language"] for call in calls} == {"de"}

    call_i18n(ada, "setLanguage(null)")
    expect(ada.button("Nouvelle partie")).to_be_visible()


def test_a_language_can_be_chosen_with_storage_blocked(new_visitor, translated):
    ada = new_visitor(url=translated.url)
    ada.page.add_init_script("Object.defineProperty(window, 'localStorage', { value: null })")
    ada.arrive()
    call_i18n(ada, "setLanguage('de')")
    expect(ada.button("Neues Spiel")).to_be_visible()


def test_the_page_is_in_english_if_its_catalogue_does_not_come(new_visitor, translated):
    ada = new_visitor(url=translated.url, locale="fr")
    with dropped(ada.page, "GET", "**/play/locale/*"):
        ada.arrive()
    expect(ada.page.locator("html")).to_have_attribute("lang", "en-GB")
    ada.forgive_failed_requests()


def test_the_start_screen_needs_only_what_the_page_names_and_the_table_follows(ada):
    requests = requests_of(ada)
    with ada.page.expect_response(re.compile(r"/table/table\.")):
        ada.arrive()
    named = ada.page.locator("link").evaluate_all("links => links.map((link) => link.href)")
    first_call = next(place for place, request in enumerate(requests) if "/v1/" in request.url)
    assert {request.url for request in requests[:first_call] if "/play/" in request.url} <= {*named}
    assert not [url for url in named if re.search("/(table|review|tournaments)/", url)]
    assert not files_in(requests) & {"review/review.js", "tournaments/host.js"}


def test_a_screen_that_could_not_be_fetched_comes_on_another_try(ada):
    ada.arrive()
    with dropped(ada.page, "GET", "**/play/tournaments/list.*"):
        ada.page.get_by_role("link", name="Tournaments").click()
        expect(ada.dialog).to_contain_text("cannot be reached")
    ada.confirm("Try again")
    expect(ada.page.get_by_role("heading", name="Tournaments", exact=True)).to_be_visible()
    ada.forgive_failed_requests()


def test_a_screen_of_another_release_that_does_not_fit_offers_a_reload(ada):
    ada.arrive()
    newer = {"body": 'import { added } from "../dom.js";', "content_type": "text/javascript"}
    ada.page.route("**/play/tournaments/list.*", lambda route: route.fulfill(**newer))
    ada.page.get_by_role("link", name="Tournaments").click()
    expect(ada.dialog).to_contain_text("may have been updated")
    ada.page.unroute_all()
    ada.confirm("Reload the page")
    expect(ada.page.get_by_role("heading", name="Tournaments", exact=True)).to_be_visible()
    assert "added" in ada.errors.pop()


def test_the_page_works_under_a_path_prefix(new_visitor, translated):
    ada = new_visitor(url=translated.url, locale="de")

    def proxy(route):
        route.fulfill(response=route.fetch(url=route.request.url.replace("/games/", "/")))

    ada.page.route("**/*", lambda route: route.abort())
    ada.page.route("**/games/**", proxy)
    ada.page.goto(f"{ada.url}/games/play")
    ada.press("Neues Spiel")
    expect(ada.cards).to_have_count(13)
    assert ada.errors == []
    # Without the proxy, the wait that is still open goes to a path that the server does not have.
    ada.page.unroute_all(behavior="ignoreErrors")
    ada.page.close()
    ada.errors.clear()


def test_the_page_can_be_added_to_a_home_screen(ada):
    ada.arrive()
    chromium = ada.page.context.new_cdp_session(ada.page)
    found = chromium.send("Page.getAppManifest")
    assert (found["errors"], found["manifest"]["startUrl"]) == ([], f"{ada.url}/play")
    icons = [ada.api.get(icon["url"]) for icon in found["manifest"]["icons"]]
    assert [icon.headers["Content-Type"] for icon in icons] == ["image/png"] * 2
