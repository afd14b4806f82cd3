"""These routes serve the API reference and the guides at /docs."""

from importlib.resources import files
from pathlib import Path

from flask import Blueprint, Response, redirect
from werkzeug.wrappers import Response as Redirect

from whist_api.pages.files import content_policy, send_static

_PACKAGE = Path(str(files("whist_api")))
# A wheel has the guides inside the package, and a checkout has them beside it.
_GUIDES = str(_PACKAGE / "guides" if (_PACKAGE / "guides").is_dir() else _PACKAGE.parent / "docs")
_OURS = str(files("whist_api.pages") / "swagger")
_SWAGGER_UI = str(files("flask_swagger_ui") / "dist")
_SWAGGER_POLICY = content_policy(styles="'unsafe-inline'", images="data:")  # Swagger UI needs both

blp = Blueprint("docs", __name__)


@blp.get("/docs/")
def without_the_slash() -> Redirect:
    return redirect("../docs")


@blp.get("/docs")
@blp.get("/docs/<name>")
def docs(name: str = "index.html") -> Response:
    is_ours = name in ("index.html", "start.js", "links.css")
    return send_static(_OURS if is_ours else _SWAGGER_UI, name, _SWAGGER_POLICY)


@blp.get("/docs/<name>.md")
def guide(name: str) -> Response:
    response = send_static(_GUIDES, f"{name}.md", content_policy())
    response.mimetype = "text/plain"  # some browsers would download text/markdown
    return response
