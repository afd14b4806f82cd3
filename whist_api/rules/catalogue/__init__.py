"""This package holds the game's sentences. The server's features add theirs to `CATALOGUE`."""

from whist_api.rules.catalogue import coach, fields, game, hints, pbn

CATALOGUE = {
    (message.code, message.variant): message
    for part in (game, hints, coach, fields, pbn)
    for message in part.MESSAGES
}
