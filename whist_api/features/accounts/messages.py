"""These sentences say why something cannot be done by or to a player or an API key."""

from whist_api.rules.catalogue.message import Message

MESSAGES = (
    Message("invalid_token", "This is not a live player token or API key.", "caller"),
    Message(
        "invalid_token",
        "On this server, creating takes an API key or one of its players.",
        "key_required",
    ),
    Message("forbidden", "This takes a player's token, not an API key.", "player"),
    Message("forbidden", "This takes an API key.", "key"),
    Message("not_found", "Your API key has no such player.", "player"),
    Message("not_found", "The player has just been deleted.", "deleted_player"),
    Message("not_found", "No player has that handle.", "handle"),
    Message("suspended", "This player is suspended."),
    Message("name_locked", "This player's name is locked, so they cannot change it."),
    Message("not_found", "The player has no such device.", "device"),
    Message("invalid_token", "This token was given to a device that has been cut off.", "cut_off"),
    Message("last_token", "This is the player's only token, and nothing could replace it."),
    Message("not_your_player", "This is not a player of your API key.", "key"),
    Message("external_id_taken", "Your API key already has a player with this external_id."),
    Message("too_many_tokens", "A player can have {max} tokens. Revoke the others.", counts="max"),
)
