"""These sentences say why something cannot be done in a tournament."""

from whist_api.rules.catalogue.message import Message

MESSAGES = (
    Message("invalid_token", "This token does not open this tournament.", "tournament"),
    Message("invalid_token", "Entering takes this tournament's invite.", "tournament_invite"),
    Message("forbidden", "Only the host and the entrants may see that.", "member"),
    Message("forbidden", "The host has removed you, and only the host can enter you.", "removed"),
    Message("forbidden", "The daily deal runs by itself, and cannot be changed.", "daily"),
    Message("forbidden", "Only an entrant may do that.", "entrant"),
    Message("forbidden", "Only the host or that entrant may withdraw an entry.", "entry"),
    Message("forbidden", "Only an API key that is the host may enter its players.", "host_key"),
    Message("forbidden", "Board {number} is hidden until you have finished it.", "board"),
    Message("forbidden", "The boards are hidden until the tournament closes.", "boards"),
    Message("not_found", "There is no such tournament.", "tournament"),
    Message("not_found", "There is no such entry.", "entry"),
    Message("not_found", "The tournament has dealt no such hand.", "tournament_hand"),
    Message("not_found", "Round {number} has not been dealt.", "round"),
    Message("not_found", "There is no board {number}.", "board"),
    Message("tournament_closed", "The tournament has closed."),
    Message("entries_closed", "The drive has started, so it takes no more entries."),
    Message("already_started", "The drive has already started."),
    Message("start_is_past", "The tournament has started, so its start cannot move."),
    Message("pair_complete", "That pair is complete, has withdrawn, or has begun to play."),
    Message("already_paired", "You already have a partner, or have played a board."),
    Message("no_entrants", "Nobody has entered, so the drive cannot start."),
    Message("tournament_full", "The tournament is full, with {max} entrants.", counts="max"),
    Message(
        "too_many_tournaments", "You host {max} tournaments that have not closed.", counts="max"
    ),
    Message("wrong_format", "Only a {format} has that."),
    Message("boards_or_deals", "Give either boards or deals."),
    Message("not_in_a_drive", "Every table of a drive has its own shuffle.", "deals"),
    Message("not_in_a_drive", "Trump rotates in a drive.", "turn_up"),
    Message("not_in_a_drive", "A drive always has a clock.", "no_clock"),
    Message("only_in_a_drive", "Only a drive has this."),
    Message("needs_a_clock", "Pairs always have a clock, so that neither is kept waiting."),
    Message("wrong_starting_time", "Must be in the future, by at most {days} days.", counts="days"),
    Message("starts_after_close", "The start must come before the close."),
    Message("wrong_closing_time", "Must be in the future, by at most {days} days.", counts="days"),
)
