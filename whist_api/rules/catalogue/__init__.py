"""Every sentence that the service says, by code and variant. `GET /v1/reasons` serves it."""

from whist_api.rules.catalogue import fields, game, hints, pbn, requests, tournaments

CATALOGUE = {
    (message.code, message.variant): message
    for part in (game, hints, requests, fields, tournaments, pbn)
    for message in part.MESSAGES
}
