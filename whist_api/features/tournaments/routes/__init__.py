"""This package serves the routes of a tournament, in one blueprint for each tag of the contract."""

from whist_api.api.blueprint import SAME_TOKEN

TOURNAMENT_PATH = "/v1/tournaments/<tournament_id>"
SAME_TOURNAMENT = {"tournament_id": "$request.path.tournament_id", **SAME_TOKEN}  # for links
