"""These sentences say why a match cannot be opened or a seat taken. The rules have their own."""

from whist_api.rules.catalogue.message import Message

MESSAGES = (
    Message("invalid_token", "This token does not open this match.", "match", ("departure",)),
    Message("invalid_token", "This invite is not for this seat, or has been replaced.", "invite"),
    Message("forbidden", "This is not {seat}'s token.", "seat", ("departure",)),
    Message("forbidden", "This seat is not kept for you. Send its invite.", "not_kept"),
    Message("forbidden", "Only a player or an API key can invite by handle.", "no_sender"),
    Message("forbidden", "The seats of a rated match cannot be changed.", "rated"),
    Message("not_found", "There is no such match.", "match"),
    Message("not_found", "This match was restarted, and its successor deleted.", "successor"),
    Message("not_found", "Hand {number} has not been scored.", "hand"),
    Message("not_with_rated", "A rated match takes a player's token.", "player"),
    Message("not_with_rated", "A rated match is for one person and three computers.", "seats"),
    Message("not_with_rated", "A rated match has no undo and no hints.", "help"),
    Message("not_with_rated", "The cards of a rated match cannot be arranged.", "setup"),
    Message("not_a_client", "Only a client seat takes a player."),
    Message("not_open", "Only an open seat can be kept for a handle."),
    Message("not_your_player", "A player can seat only itself. An API key seats others.", "caller"),
    Message("player_seated_twice", "This player already has a seat."),
    Message(
        "too_many_invitations",
        "{max} invitations that you sent in the last day are still waiting. Withdraw one first.",
        counts="max",
    ),
    Message("leaving_costs", "Other people are playing, so leaving counts as a loss.", "loss"),
    Message("leaving_costs", "Leaving this hand counts as taking no tricks in it.", "tricks"),
    Message(
        "leaving_costs",
        "This hand will be rated as though you had played the rest of your cards at random.",
        "rating",
    ),
    Message(
        "leaving_costs",
        "Other people are playing, so leaving counts as a loss. This hand will be rated as though "
        "you had played the rest of your cards at random.",
        "loss_and_rating",
    ),
    Message("free_to_leave", "The match is over, so leaving costs nothing.", "over"),
    Message("free_to_leave", "No cards have been dealt, so leaving costs nothing.", "not_dealt"),
    Message(
        "free_to_leave", "A computer finishes the hand, and its tricks are yours.", "played_on"
    ),
    Message("free_to_leave", "This match does not count in your record.", "not_counted"),
    Message("free_to_leave", "Nobody else is playing, so leaving is not a loss.", "alone"),
    Message(
        "free_to_leave",
        "You did not ask for this match, so leaving costs nothing until you play a card.",
        "rematch",
    ),
    Message("free_to_leave", "Someone is holding up the table, so leaving is not a loss.", "stuck"),
)
