from flask import Response

from whist_api.api.auth import public
from whist_api.api.blueprint import Blueprint
from whist_api.api.links import link
from whist_api.api.responses import json_response
from whist_api.api.schemas.reasons import ReasonCatalogue, template_json
from whist_api.rules.catalogue import CATALOGUE

blp = Blueprint("reasons", __name__, description="Every sentence, for translators.")


@blp.get("/v1/reasons")
@public
@blp.response(200, ReasonCatalogue)
def list_reasons() -> Response:
    """List the sentences

    The English template of each code that a reason, hint or problem can carry. Where a code has
    several, `params.variant` says which applies.
    """
    return json_response({"items": [template_json(message) for message in CATALOGUE.values()]})


blp.links = {"list_reasons": link("list_presets", {})}
