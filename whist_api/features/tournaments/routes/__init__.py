"""This package serves the routes of a tournament, and has what they share."""

from flask import Response, request

from whist_api.api.blueprint import SAME_TOKEN
from whist_api.rules.types import Json

TOURNAMENT_PATH = "/v1/tournaments/<tournament_id>"
SAME_TOURNAMENT = {"tournament_id": "$request.path.tournament_id", **SAME_TOKEN}  # for links


def wants_csv() -> bool:
    return request.accept_mimetypes.best_match(["application/json", "text/csv"]) == "text/csv"


def csv_response(text: str) -> Response:
    return Response(text, mimetype="text/csv", headers={"Vary": "Accept"})


def csv_content(example: str) -> Json:
    """Describe a response's CSV form for the contract."""
    described = {"schema": {"type": "string"}, "examples": {"Csv": {"value": example}}}
    return {"content": {"text/csv": described}}
