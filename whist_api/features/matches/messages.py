"""These sentences say why a match cannot be opened or a seat taken. The rules have their own."""

from whist_api.rules.catalogue.message import Message

MESSAGES = (
    Message("invalid_token", "This token does not open this match.", "match"),
    Message("invalid_token", "This invite is not for this seat, or has been replaced.", "invite"),
    Message("forbidden", "This is not {seat}'s token.", "seat"),
    Message("not_found", "There is no such match.", "match"),
    Message("not_found", "This match was restarted, and its successor deleted.", "successor"),
    Message("not_found", "Hand {number} has not been scored.", "hand"),
    Message("not_a_client", "Only a client seat takes a player."),
    Message("not_your_player", "A player can seat only itself. An API key seats others.", "caller"),
    Message("player_seated_twice", "This player already has a seat."),
)
