"""These routes serve the table page at /play."""

from flask import Blueprint, Response, abort, current_app, redirect
from flask.blueprints import BlueprintSetupState
from werkzeug.wrappers import Response as Redirect

from whist_api.api.request import current_context
from whist_api.i18n import load_languages
from whist_api.pages.files import send_bytes
from whist_api.pages.site import Site, without_hash

_FOR_GOOD = "public, max-age=31536000, immutable"

blp = Blueprint("play", __name__)


@blp.record_once
def prepare_files(state: BlueprintSetupState) -> None:
    config = state.app.extensions["whist"].config
    state.app.extensions["whist_site"] = Site(load_languages(config.languages, config.locale_dir))


@blp.get("/")
def home() -> Redirect:
    return redirect("play" if current_context().config.play_page else "docs")


@blp.get("/play/")
def without_the_slash() -> Redirect:
    return redirect("../play")


@blp.get("/play")
@blp.get("/play/<path:name>")
def play(name: str = "index.html") -> Response:
    site: Site = current_app.extensions["whist_site"]
    plain_name = without_hash(name)
    if not current_context().config.play_page or plain_name not in site.files:
        abort(404)
    response = send_bytes(site.files[plain_name], plain_name, site.hashes[plain_name], site.policy)
    if name == site.hashed_name(plain_name):
        response.headers["Cache-Control"] = _FOR_GOOD
    elif name != plain_name:
        # Another release's page is asking. Our file will most likely do, but must not be kept.
        response.headers["Cache-Control"] = "no-store"
    return response
