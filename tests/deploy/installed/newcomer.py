"""What somebody does with a server that they have just installed."""

from tests.deploy.tools import ROOT
from tests.support.client import Api

_WEB = ROOT / "whist_api" / "web"


def play_a_match_against_hard(url):
    with Api(url) as api:
        api.timeout = 300  # a new installation is still compiling Hard
        return api.create(settings={"difficulty": "hard", "advance": "auto"}).finish()


def missing_pages(url):
    """The pages and their files that the server does not give."""
    docs = ["/docs", "/docs/start.js", "/docs/swagger-ui-bundle.js", "/docs/swagger-ui.css"]
    docs += ["/docs/manual.css", "/docs/api.md", "/docs/api.html", "/docs/phases.svg"]
    play = [f"/play/{file.relative_to(_WEB)}" for file in _WEB.rglob("*") if file.is_file()]
    with Api(url) as api:
        paths = ["/openapi.json", *docs, "/play", *play]
        return [path for path in paths if api.get(path).status_code != 200]
