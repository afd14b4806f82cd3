"""Accept-Language chooses the sentences and labels, and changes nothing else."""

import json
import re

import pytest

from tests.support.client import Api, ok
from tests.support.database import dump_of
from tests.support.deals import one_suit_each
from whist_api.api.translation import translate
from whist_api.i18n import load_languages
from whist_api.rules.catalogue import CATALOGUE

TRANSLATED = ("message", "detail", "title", "label", "description", "template")
each_language = pytest.mark.parametrize("language", ["es", "ja"])
RUSSIAN = """\
msgid ""
msgstr "Plural-Forms: nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : "
"n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\\n"
"Content-Type: text/plain; charset=utf-8\\n"

msgctxt "wrong_hand_size"
msgid "The {seat} hand has {count} cards, not 13."
msgid_plural "The {seat} hand has {count} cards, not 13."
msgstr[0] "{seat}: {count} карта."
msgstr[1] "{seat}: {count} карты."
msgstr[2] "{seat}: {count} карт."

msgctxt "seat"
msgid "south"
msgstr "юг"
"""


def texts_and_rest(node, texts):
    """Move every translated text into `texts`, and give what is left."""
    if isinstance(node, list):
        return [texts_and_rest(item, texts) for item in node]
    if not isinstance(node, dict):
        return node
    texts += [node[name] for name in TRANSLATED if name in node]
    return {name: texts_and_rest(node[name], texts) for name in node if name not in TRANSLATED}


def assert_only_texts_differ(english, other, language):
    assert other.headers["Content-Language"] == language
    assert "Accept-Language" in other.headers["Vary"]
    before, after = [], []
    assert texts_and_rest(english.json(), before) == texts_and_rest(other.json(), after)
    assert before
    assert {*before} & {*after} <= {"{errors}"}


def with_honours(api, **body):
    setup = {"deals": [one_suit_each(trump="spades")]}
    return api.create(settings={"preset": "traditional_honours"}, setup=setup, **body)


@each_language
def test_every_text_is_translated_and_every_code_stays(api, language):
    game = with_honours(api)
    seat, token = f"{game.path}/seats/south", game.tokens["south"]

    def compare(method, path, **options):
        english = api.send_as(method, path, token, **options)
        other = api.send_as(method, path, token, headers={"Accept-Language": language}, **options)
        assert_only_texts_differ(english, other, language)

    for path in (seat, f"{seat}/hint", f"{seat}/legal-moves", "/v1/presets", "/v1/reasons"):
        compare("GET", path)
    compare("POST", f"{seat}/plays", json={"card": "2H"})
    compare("POST", f"{seat}/plays", json={"card": 7, "colour": "red"})
    compare("POST", "/v1/deals/from-pbn", content=b"[Board")
    compare("GET", "/nowhere")
    game.finish()
    for route in ("", "/events", "/hands", "/hands/1", "/hands/1/review?seat=south"):
        compare("GET", game.path + route)


@each_language
def test_every_sentence_can_be_made(api, language):
    samples = {"seat": "west", "to_play": "west", "dealer": "west", "first_dealer": "west"}
    samples |= {"suit": "clubs", "trump": "no_trump", "format": "drive", "seats": ["west", "east"]}
    chosen = load_languages().negotiate(language)
    for message in CATALOGUE.values():
        if "errors" not in message.params:
            params = {n: "QH" if n.endswith("card") else samples.get(n, 2) for n in message.params}
            reason = {"code": message.code, "params": params | {"variant": message.variant}}
            sentence = translate(reason | {"message": ""}, chosen)["message"]
            assert sentence
            assert not re.search(r"[{}]|west|east|clubs|no_trump|queen", sentence), sentence


def test_a_stream_is_translated_too(api):
    game = with_honours(api)
    game.finish()
    japanese = {"Accept-Language": "ja"}
    stream = api.send_as("GET", f"{game.path}/stream", game.host, headers=japanese)
    events = [json.loads(data) for data in re.findall("^data: (.*)", stream.text, re.MULTILINE)]
    listed = ok(api.send_as("GET", f"{game.path}/events", game.host, headers=japanese))["items"]
    assert (stream.headers["Content-Language"], events) == ("ja", listed)
    assert events != game.events()


def test_nothing_stored_and_no_later_response_depends_on_the_language(api):
    api.headers["Accept-Language"] = "ja"
    game = with_honours(api)
    assert not game.finish()["last_result"]["honours"]["reason"]["message"].isascii()
    assert dump_of(api).isascii()
    del api.headers["Accept-Language"]
    assert game.get("").text.isascii()


def test_a_hosts_metadata_is_left_alone(api):
    metadata = {"code": "paused", "message": "mine", "params": {}, "card": 1, "label": 2}
    game = api.create(metadata=metadata)
    table = ok(api.send_as("GET", game.path, game.host, headers={"Accept-Language": "es"}))
    assert table["metadata"] == metadata


@pytest.mark.parametrize("header", ["", "xx", "es;q=zero", ";;;,,,", "*", "es-" * 10_000], ids=len)
def test_an_odd_or_enormous_header_gets_english(server, header):
    with Api(server.url) as api:
        response = api.get("/v1/presets", headers={"Accept-Language": header})
    assert (response.status_code, response.headers["Content-Language"]) == (200, "en")


def test_an_operators_catalogue_has_its_plurals_and_falls_back_to_english(start_app, tmp_path):
    (tmp_path / "ru/LC_MESSAGES").mkdir(parents=True)
    (tmp_path / "ru/LC_MESSAGES/messages.po").write_text(RUSSIAN)
    api = start_app(WHIST_LOCALE_DIR=str(tmp_path))

    def errors(count):
        deal = one_suit_each(trump="spades")
        deal["hands"]["south"] = deal["hands"]["south"][:count]
        body, headers = {"setup": {"deals": [deal]}}, {"Accept-Language": "ru"}
        problem = api.post("/v1/matches", json=body, headers=headers).json()
        return [error["message"] for error in problem["errors"]]

    assert [errors(count)[1] for count in (1, 3)] == ["Юг: 1 карта.", "Юг: 3 карты."]
    assert errors(12) == ["Missing: 2S.", "Юг: 12 карт."]


def test_a_view_says_who_hosts_and_a_hint_whether_it_names_its_card(api):
    game = with_honours(api)
    assert [ok(game.get("", token))["is_host"] for token in (game.host, game.spectator)] == [
        True,
        False,
    ]
    game, seen = api.create(settings={"hands": 1, "advance": "auto"}, setup={"seed": 1}), set()
    while game.table()["phase"] != "finished":
        hint, hand = ok(game.get("/seats/south/hint", game.tokens["south"])), game.view()["hand"]
        [label] = [card["label"].lower() for card in hand if card["card"] == hint["card"]]
        assert hint["names_card"] == (label in hint["reason"]["message"])
        seen.add(hint["names_card"])
        game.step()
    assert seen == {True, False}
