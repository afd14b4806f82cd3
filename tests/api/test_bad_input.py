import codecs
import json

import pytest

from tests.support.client import ok, refusal
from tests.support.deals import book_table
from whist_api.features.matches.tables import matches

JSON = {"Content-Type": "application/json"}
RUBBER = '{"settings": {"preset": "rubber"}, "seats": {"south": {"name": "Zoë"}}}'


@pytest.mark.parametrize(
    ("content", "media_type"),
    [
        (RUBBER.encode(), "application/json; charset=UTF-8"),
        (RUBBER.encode(), "application/x-www-form-urlencoded"),
        (RUBBER.encode(), "text/plain;charset=UTF-8"),
        (RUBBER.encode(), "application/merge-patch+json"),
        (RUBBER.encode(), None),
        (codecs.BOM_UTF8 + RUBBER.encode() + b"\r\n", "application/json"),
        (RUBBER.encode("utf-16"), "application/json"),
        (RUBBER.encode("latin-1"), "application/json; charset=ISO-8859-1"),
    ],
)
def test_what_people_ordinarily_send_is_read(api, content, media_type):
    headers = {"Content-Type": media_type} if media_type else {}
    table = ok(api.post("/v1/matches", content=content, headers=headers))["table"]
    assert (table["settings"]["rubber"], table["seats"]["south"]["name"]) == (True, "Zoë")


@pytest.mark.parametrize("name", ["李雷", "مريم", "🂡" * 64, "<b>'; DROP TABLE--", 'a" \\%s'])
def test_a_name_in_any_script_comes_back_as_it_was_sent(api_on_each_database, name):
    game = api_on_each_database.create(seats={"south": {"name": name}})
    assert game.table()["seats"]["south"]["name"] == name


def test_a_card_is_taken_in_any_of_its_spellings(api):
    assert ok(book_table(api).play("west", "s10"))["trick"]["plays"][0]["card"] == "TS"


@pytest.mark.parametrize(
    ("content", "headers", "expected"),
    [
        (b'{"settings": ', JSON, (400, "malformed_json")),
        (b"{'a': 1}", JSON, (400, "malformed_json")),
        (b'{"a": NaN}', JSON, (400, "malformed_json")),
        (b'{"seats": {"south": {"name": "\xff"}}}', JSON, (400, "malformed_json")),
        (b'{"seats": {"south": {"name": "\\ud800"}}}', JSON, (400, "malformed_json")),
        (b'{"setup": {"seed": %s}}' % (b"9" * 5000), JSON, (400, "malformed_json")),
        (b"[" * 100_000, JSON, (400, "malformed_json")),
        (b'{"metadata": %s1%s}' % (b'{"a":' * 900, b"}" * 900), JSON, (422, "invalid_request")),
        (b" " * (256 * 1024 + 1), JSON, (413, "body_too_large")),
        (b"<match/>", {"Content-Type": "application/xml"}, (415, "unsupported_media_type")),
        (b"{}", {**JSON, "Content-Encoding": "gzip"}, (415, "unsupported_media_type")),
        (
            b"{}",
            {"Content-Type": "application/json; charset=rot13"},
            (415, "unsupported_media_type"),
        ),
        (
            b"preset=rubber",
            {"Content-Type": "application/x-www-form-urlencoded"},
            (415, "unsupported_media_type"),
        ),
        (b"{}", {**JSON, "Idempotency-Key": "short"}, (422, "invalid_request")),
        (b"{}", {**JSON, "Authorization": "Basic YTpi"}, (401, "invalid_token")),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_an_unreadable_request_is_refused_and_creates_nothing(api, content, headers, expected):
    assert refusal(api.post("/v1/matches", content=content, headers=headers)) == expected
    assert api.context.database.read(matches.select()) == []


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ([], "body"),
        (None, "body"),
        ({"colour": 1}, "colour"),
        ({"_schema": 1}, "_schema"),
        ({"settings": "rubber"}, "settings"),
        ({"settings": {"colour": 1}}, "settings.colour"),
        ({"settings": {"target": "5"}}, "settings.target"),
        ({"settings": {"target": 5.7}}, "settings.target"),
        ({"settings": {"target": 6}}, "settings.target"),
        ({"settings": {"hands": True}}, "settings.hands"),
        ({"settings": {"rubber": "yes"}}, "settings.rubber"),
        ({"settings": {"rubber": 1}}, "settings.rubber"),
        ({"settings": {"preset": ["rubber"]}}, "settings.preset"),
        ({"settings": {"turn_seconds": 4}}, "settings.turn_seconds"),
        ({"settings": {"turn_seconds": 604801}}, "settings.turn_seconds"),
        ({"seats": {"middle": {}}}, "seats.middle"),
        ({"seats": {"south": {"name": "a\0b"}}}, "seats.south.name"),
        ({"seats": {"south": {"name": "a" * 65}}}, "seats.south.name"),
        ({"seats": {"south": {"name": 7}}}, "seats.south.name"),
        ({"setup": {"seed": 1e300}}, "setup.seed"),
        ({"setup": {"score": {"east_west": -1}}}, "setup.score.east_west"),
        ({"setup": {"deals": [{}] * 50_000}}, "setup.deals"),
        ({"setup": {"deals": [{"turn_up": "1S"}]}}, "setup.deals.0.turn_up"),
        ({"external_id": "a\0"}, "external_id"),
        ({"metadata": {"notes": "x" * 4096}}, "metadata"),
        ({"metadata": []}, "metadata"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_wrong_field_is_named(api, body, field):
    response = api.post("/v1/matches", content=json.dumps(body), headers=JSON)
    assert refusal(response) == (422, "invalid_request")
    assert [fault["field"] for fault in response.json()["errors"]] == [field]


@pytest.mark.parametrize(
    ("seats", "field"),
    [
        ({"south": {"controller": "computer"}}, "seats"),
        ({"south": {"difficulty": "hard"}}, "seats.south.difficulty"),
    ],
)
def test_contradictory_seats_are_named(api, seats, field):
    response = api.post("/v1/matches", json={"seats": seats})
    assert refusal(response) == (422, "conflicting_settings")
    assert response.json()["errors"][0]["field"] == field


@pytest.mark.parametrize(
    "query",
    [
        "colour=1",
        "after=-1",
        "after=1.5",
        "after=",
        f"after={10**30}",
        "after=1&after=2",
        "wait=31",
        "wait=nan",
        "wait=" + "1" * 4000 + "x",
        "wait=1e999",
        "wait=%00",
    ],
    ids=lambda query: query[:20],
)
def test_a_wrong_query_parameter_is_named(api, query):
    game = api.create()
    response = api.send_as("GET", f"{game.path}?{query}", game.host)
    assert refusal(response) == (422, "invalid_request")
    assert response.json()["errors"][0]["field"] == query.partition("=")[0]


def test_a_body_that_takes_no_fields_refuses_them_too(api):
    game = api.create()
    assert refusal(game.post("/pause", json={"why": "tea"})) == (422, "invalid_request")
    assert game.table()["paused"] is False


@pytest.mark.parametrize(
    "route", ["%00", "/seats/middle", "/hands/0", f"/hands/{10**30}", "/hands/one", "//events", "/"]
)
def test_a_wrong_path_is_not_found(api_on_each_database, route):
    response = api_on_each_database.create().get(route)
    assert refusal(response) == (404, "not_found")
    assert response.headers["Content-Type"] == "application/problem+json"


def test_a_wrong_method_is_told_the_right_ones(api):
    response = api.put("/v1/matches")
    assert refusal(response) == (405, "method_not_allowed")
    assert response.headers["Allow"] == "GET, HEAD, OPTIONS, POST"
