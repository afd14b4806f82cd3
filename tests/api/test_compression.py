"""Fewer bytes: gzip, and a 304 for what a client already has."""

import pytest
from flask import Response

from tests.support.client import ok
from whist_api.api.compression import MIN_BYTES
from whist_api.app import create_app
from whist_api.core.tokens import TokenFactory, TokenKind

GZIP, PLAIN = {"Accept-Encoding": "gzip"}, {"Accept-Encoding": "identity"}
UNCHANGING = [
    *("/v1/presets", "/v1/reasons", "/openapi.json", "/play", "/play/cards.js"),
    *("/docs/swagger-ui-bundle.js", "/docs/api.md", "/docs/api.html"),
]


def is_compressed(response):
    return response.headers.get("Content-Encoding") == "gzip"


@pytest.fixture
def bare(api):
    """A client that does not hold responses to the contract, in which a 304 is only described."""
    api.event_hooks = {}
    return api


def test_a_view_is_the_same_in_under_a_third_of_the_bytes(api):
    game = api.create()
    packed, plain = (
        api.send_as("GET", f"{game.path}/seats/south", game.tokens["south"], headers=headers)
        for headers in (GZIP, PLAIN)
    )
    assert (is_compressed(packed), is_compressed(plain)) == (True, False)
    assert packed.content == plain.content
    assert int(packed.headers["Content-Length"]) == packed.num_bytes_downloaded
    assert packed.num_bytes_downloaded < len(plain.content) / 3
    assert packed.headers["Vary"] == "Accept-Language, Accept-Encoding"
    assert packed.headers["Cache-Control"] == "no-store"
    assert "ETag" not in packed.headers


@pytest.mark.parametrize(
    ("accepted", "expected"),
    [
        ("gzip, deflate, br, zstd", True),
        ("GZIP;q=0.5", True),
        ("*", True),
        ("gzip;q=0", False),
        ("*, gzip;q=0", False),
        ("br", False),
        ("", False),
        (";;q=,", False),
    ],
)
def test_only_a_client_that_takes_gzip_gets_it(api, accepted, expected):
    assert is_compressed(api.get("/v1/reasons", headers={"Accept-Encoding": accepted})) == expected


def test_a_long_error_is_compressed_too(api):
    response = api.post("/v1/matches", json={f"unknown_{n}": n for n in range(9)}, headers=GZIP)
    assert (response.status_code, is_compressed(response)) == (422, True)


def test_a_response_with_a_token_or_an_invite_is_never_compressed(api):
    game = api.create(seats={"north": {"controller": "open"}})
    with_secrets = [
        api.post("/v1/matches"),
        game.join("north"),
        game.reassign("west", controller="open"),
    ]
    for response in with_secrets:
        assert "gzip" in response.request.headers["Accept-Encoding"]
        assert ok(response)
        assert len(response.content) > MIN_BYTES
        assert not is_compressed(response)


def test_a_new_route_needs_no_care_to_keep_its_tokens_and_streams_plain(api):
    padding = "x" * MIN_BYTES
    bodies = {kind.name: padding + TokenFactory().token(kind) for kind in TokenKind}
    bodies |= {"small": padding, "large": f"{padding}x", "stream": iter([padding, padding])}
    app = create_app(api.context)
    app.add_url_rule("/new/<name>", "new", lambda name: Response(bodies[name]))
    client = app.test_client()
    compressed = [
        name for name in bodies if is_compressed(client.get(f"/new/{name}", headers=GZIP))
    ]
    assert compressed == ["large"]


@pytest.mark.parametrize("path", UNCHANGING)
def test_what_does_not_change_is_sent_once_in_either_encoding(bare, path):
    packed, plain = (bare.get(path, headers=headers) for headers in (GZIP, PLAIN))
    assert (is_compressed(packed), packed.content) == (True, plain.content)
    assert packed.headers["ETag"] == f"W/{plain.headers['ETag']}"
    for first, headers in ((packed, GZIP), (plain, PLAIN)):
        assert "Accept-Encoding" in first.headers["Vary"]
        assert first.headers["Cache-Control"] == "no-cache"
        again = bare.get(path, headers=headers | {"If-None-Match": first.headers["ETag"]})
        assert (again.status_code, again.content) == (304, b"")
        for name in ("ETag", "Vary", "Cache-Control"):
            assert again.headers[name] == first.headers[name]
    assert bare.get(path, headers={"If-None-Match": '"another"'}).status_code == 200


def test_each_language_has_an_etag_of_its_own(bare):
    english = bare.get("/v1/reasons").headers["ETag"]
    spanish = bare.get("/v1/reasons", headers={"If-None-Match": english, "Accept-Language": "es"})
    assert (spanish.status_code, spanish.headers["Content-Language"]) == (200, "es")
    assert "Accept-Language" in spanish.headers["Vary"]


def test_a_range_is_of_the_plain_bytes(api):
    part = api.get("/play", headers=GZIP | {"Range": "bytes=0-1999"})
    assert (part.status_code, is_compressed(part)) == (206, False)
    assert part.content == api.get("/play").content[:2000]


def test_a_match_is_never_answered_with_a_304(api):
    game = api.create()
    assert ok(api.send_as("GET", game.path, game.host, headers={"If-None-Match": "*"}))


def test_another_origin_can_use_an_etag(start_app):
    api, origin = start_app(WHIST_CORS_ORIGINS="*"), {"Origin": "https://a.b"}
    assert "ETag" in api.get("/v1/presets", headers=origin).headers["Access-Control-Expose-Headers"]
    asking = {
        "Access-Control-Request-Method": "GET",
        "Access-Control-Request-Headers": "if-none-match",
    }
    allowed = api.options("/v1/presets", headers=origin | asking).headers
    assert allowed["Access-Control-Allow-Headers"] == "if-none-match"
