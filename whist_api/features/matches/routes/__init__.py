"""This package serves the routes of a match, in one blueprint for each tag of the contract."""

from whist_api.api.blueprint import SAME_TOKEN

MATCH_PATH = "/v1/matches/<match_id>"
SEAT_PATH = f"{MATCH_PATH}/seats/<seat:seat>"
HAND_PATH = f"{MATCH_PATH}/hands/<int(min=1, max=1000000):number>"
NEW_MATCH_HEADERS = {"Location": {"description": "The new match.", "schema": {"type": "string"}}}

# The parameters of OpenAPI links.
SAME_MATCH = {"match_id": "$request.path.match_id", **SAME_TOKEN}
SAME_SEAT = {"seat": "$request.path.seat", **SAME_MATCH}
