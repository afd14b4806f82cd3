"""These routes serve the table page at /play."""

from importlib.resources import files

from flask import Blueprint, Response, abort, redirect
from werkzeug.wrappers import Response as Redirect

from whist_api.api.request import current_context
from whist_api.pages.files import POLICY, send_static

_WEB = str(files("whist_api") / "web")

blp = Blueprint("play", __name__)


@blp.get("/")
def home() -> Redirect:
    return redirect("play" if current_context().config.play_page else "docs")


@blp.get("/play/")
def without_the_slash() -> Redirect:
    return redirect("../play")


@blp.get("/play")
@blp.get("/play/<path:name>")
def play(name: str = "index.html") -> Response:
    if not current_context().config.play_page:
        abort(404)
    return send_static(_WEB, name, POLICY.format("", ""))
