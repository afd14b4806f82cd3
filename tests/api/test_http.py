"""What HTTP's own standards ask of any route."""

import pytest

from tests.support.client import refusal

CHALLENGE = 'Bearer realm="whist-api"'
HUGE = "9" * 20


def test_a_refused_token_gets_a_challenge_that_another_origin_can_read(start_app):
    api = start_app(WHIST_CORS_ORIGINS="*")
    game = api.create()
    for token, challenge in [
        (None, CHALLENGE),
        ("wrong", f'{CHALLENGE}, error="invalid_token"'),
        (game.spectator, f'{CHALLENGE}, error="insufficient_scope"'),
    ]:
        headers = api.send_as("DELETE", game.path, token, headers={"Origin": "https://a.b"}).headers
        assert headers["WWW-Authenticate"] == challenge
        assert "WWW-Authenticate" in headers["Access-Control-Expose-Headers"]


@pytest.mark.parametrize("page", ["/play", "/docs"])
def test_an_impossible_range_is_a_416_that_gives_the_size(api, page):
    response = api.get(page, headers={"Range": "bytes=9999999-"})
    assert refusal(response) == (416, "range_not_satisfiable")
    assert response.headers["Content-Range"] == f"bytes */{len(api.get(page).content)}"


@pytest.mark.parametrize("header", ["If-Modified-Since", "If-Unmodified-Since", "If-Range"])
@pytest.mark.parametrize(
    "date", [f"Mon, 01 Jan {HUGE} 00:00:00 GMT", f"Mon, 01 Jan 2024 00:00:00 +{HUGE}"]
)
def test_an_impossible_date_is_ignored(api, header, date):
    assert api.get("/play", headers={header: date, "Range": "bytes=0-"}).is_success


def test_titles_are_the_same_on_every_python(api):
    bodies = (b" " * 300_000, b"[]")
    titles = [api.post("/v1/matches", content=body).json()["title"] for body in bodies]
    assert titles == ["Request Entity Too Large", "Unprocessable Entity"]
