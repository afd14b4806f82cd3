"""Every sentence that the service says, by code and variant. `GET /v1/reasons` serves it."""

from whist_api.rules.catalogue import fields, game, hints, requests

CATALOGUE = {
    (message.code, message.variant): message
    for part in (game, hints, requests, fields)
    for message in part.MESSAGES
}
