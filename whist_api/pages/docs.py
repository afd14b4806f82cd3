"""These routes serve the API reference and the guides at /docs."""

from importlib.resources import files
from pathlib import Path

from flask import Blueprint, Response, abort, redirect, render_template
from werkzeug.wrappers import Response as Redirect

from whist_api.api.caching import unchanging
from whist_api.pages import markdown
from whist_api.pages.files import content_policy, send_static

_PACKAGE = Path(str(files("whist_api")))
# A wheel has the guides inside the package, and a checkout has them beside it.
_GUIDES = _PACKAGE / "guides" if (_PACKAGE / "guides").is_dir() else _PACKAGE.parent / "docs"
_SWAGGER_UI = Path(str(files("flask_swagger_ui"))) / "dist"
# All of these folders are served at /docs/. If two have a file of one name, the later one wins.
_FOLDERS = (_SWAGGER_UI, _GUIDES, _PACKAGE / "pages/manual", _PACKAGE / "pages/swagger")
_FILES = {file.name: file for folder in _FOLDERS for file in folder.iterdir()}
_POLICY = content_policy()
_SWAGGER_POLICY = content_policy(styles="'unsafe-inline'", images="data:")  # Swagger UI needs both

blp = Blueprint("docs", __name__, template_folder="templates")


@blp.get("/docs/")
@blp.get("/docs/index.html")
def to_the_reference() -> Redirect:
    return redirect("../docs")


@blp.get("/docs")
@blp.get("/docs/<name>")
def docs(name: str = "reference.html") -> Response:
    return send_static(str(_find(name).parent), name, _SWAGGER_POLICY)


@blp.get("/docs/<name>.md")
def guide(name: str) -> Response:
    file = _find(f"{name}.md")
    response = send_static(str(file.parent), file.name, _POLICY)
    response.mimetype = "text/plain"  # some browsers would download text/markdown
    return response


@blp.get("/docs/<name>.html")
@unchanging
def rendered_guide(name: str) -> Response:
    html = render_template(
        "guide.html",
        name=name,
        page=markdown.render(_read(f"{name}.md")),
        sections=markdown.read_index(_read("README.md")),
    )
    headers = {"Content-Security-Policy": _POLICY, "Referrer-Policy": "no-referrer"}
    return Response(html, headers=headers)


def _find(name: str) -> Path:
    return _FILES.get(name) or abort(404)


def _read(name: str) -> str:
    return _find(name).read_text(encoding="utf-8")
