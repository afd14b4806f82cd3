"""These sentences say what is wrong with one field of a request, a setup or a deal."""

from whist_api.rules.catalogue.message import Message

_VALUES = (
    Message("unknown_field", "Unknown field."),
    Message("missing_field", "Must be given."),
    Message("repeated_field", "Must be given only once."),
    Message("null_field", "Must not be null."),
    Message("wrong_type", "Must be a JSON object.", "object"),
    Message("wrong_type", "Must be a list.", "list"),
    Message("wrong_type", "Must be a string.", "string"),
    Message("wrong_type", "Must be a whole number.", "integer"),
    Message("wrong_type", "Must be a number of seconds.", "seconds"),
    Message("wrong_type", "Must be true or false.", "boolean"),
    Message("wrong_type", 'Must be a card, such as "AS".', "card"),
    Message("wrong_type", "Must be the next_cursor of an earlier page.", "cursor"),
    Message("wrong_type", "Must be a time with its zone, such as 2027-01-01T09:30:00Z.", "time"),
    Message("wrong_type", "Must be a player's id.", "id"),
    Message("wrong_encoding", "Must be percent-encoded UTF-8."),
    Message("not_a_choice", "Must be one of: {choices}."),
    Message("not_a_card", "'{text}' is not a card. Write the rank and suit: AS, TH or 2C."),
    Message("out_of_range", "Must be from {min} to {max}."),
    Message("wrong_length", "Must be {min} to {max} characters long.", counts="max"),
    Message("contains_nul", "Must not contain NUL."),
    Message("too_many_items", "Must have at most {max} items.", counts="max"),
    Message("too_deep", "Must be nested at most {max} deep."),
    Message("too_many_bytes", "Must be at most {max} bytes as JSON.", counts="max"),
)

_SETTINGS_AND_SEATS = (
    Message("not_with_fixed_hands", "Cannot be given with {settings}.", "hands"),
    Message(
        "not_with_fixed_hands", "A fixed number of hands is played with no {setting}.", "other"
    ),
    Message("target_required", "Can be null only when hands is given."),
    Message(
        "honours_need_five",
        "Traditional honours are for five-point games. Capped ones suit any target.",
        "honours",
    ),
    Message("honours_need_five", "Must be 5 with traditional honours.", "target"),
    Message("already_won", "{points} has already won a game to {target}."),
    Message("all_computers", "At least one must not be a computer."),
    Message("not_a_computer", "Only a computer has a difficulty, and this seat is {controller}."),
)

_DEALS = (
    Message("hands_or_pbn", "Give either hands or pbn."),
    Message("card_repeated", "{code} is dealt {count} times.", counts="count"),
    Message("cards_missing", "Missing: {codes}."),
    Message("wrong_hand_size", "The {seat} hand has {count} cards, not 13.", counts="count"),
    Message("trump_required", "Give turn_up or trump, since trump does not rotate."),
    Message("wrong_turn_up", "{code} is not a card of {dealer}, who deals this hand.", "dealer"),
    Message("wrong_turn_up", "No card is turned up when trump rotates.", "rotation"),
    Message("wrong_trump", "The turn-up {code} makes {trump} trump.", "turn_up"),
    Message("wrong_trump", "The rotation gives this hand {trump}.", "rotation"),
    Message("wrong_dealer", "The first dealer is {first_dealer}."),
    Message("wrong_play", "{code} is not held by {seat}, whose turn it is.", "not_held"),
    Message("wrong_play", "{code} does not follow suit, and {seat} can.", "revoke"),
    Message("wrong_pbn", "Must start with the seat of the first hand: N:, E:, S: or W:.", "seat"),
    Message("wrong_pbn", "Must have four hands with spaces between them, not {count}.", "hands"),
    Message("wrong_pbn", "The {seat} hand must have four suits with dots between them.", "suits"),
    Message("wrong_pbn", "'{text}' is not a rank, in {seat}'s {suit}.", "rank"),
)

_WHOLE_REQUEST = (
    Message("invalid_request", "{errors}"),
    Message("conflicting_settings", "{errors}"),
    Message("invalid_deal", "{errors}"),
)

MESSAGES = (*_WHOLE_REQUEST, *_VALUES, *_SETTINGS_AND_SEATS, *_DEALS)
