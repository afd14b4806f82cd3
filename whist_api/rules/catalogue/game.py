"""These sentences say why a move is refused, a card is winning, or honours fell short."""

from whist_api.rules.cards import Suit
from whist_api.rules.catalogue.message import Message

MESSAGES = (
    Message(
        "stale_version",
        "The table has changed since you last saw it.",
        extra=("expected_version", "version"),
    ),
    Message("match_over", "The match is over.", extra=("next_match_id",)),
    Message("paused", "The match is paused."),
    Message("not_paused", "The match is not paused."),
    Message("waiting_for_players", "The match is waiting for someone to sit {seats}."),
    Message("awaiting_advance", "The trick is complete. Advance to go on.", "trick"),
    Message("awaiting_advance", "The hand is scored. Advance to deal the next.", "hand"),
    Message("not_your_turn", "It is {to_play}'s turn to play."),
    Message("card_not_held", "You do not hold the {card}."),
    *(
        Message(
            "must_follow_suit",
            f"{suit.capitalize()} were led and you still hold a {suit.singular}.",
            variant=suit.value,
            extra=("suit",),
        )
        for suit in Suit
    ),
    Message("hints_disabled", "Hints are off in this match."),
    Message("undo_disabled", "Undo is off in this match."),
    Message("nothing_to_undo", "You have no play in this trick to take back."),
    Message("undo_blocked", "{seat} has played since your card."),
    Message(
        "match_too_long",
        "This match has over {max} events. It can still be finished.",
        "events",
        counts="max",
    ),
    Message(
        "match_too_long", "This match has changed players {max} times.", "players", counts="max"
    ),
    Message("nothing_to_advance", "The trick is not complete yet."),
    Message("already_advanced", "You have advanced. The others have yet to."),
    Message("hurry_disabled", "Only a shared table can be hurried.", "control"),
    Message("hurry_disabled", "This table has a clock, so there is no need to hurry.", "clock"),
    Message("nobody_to_hurry", "The table is waiting only for you."),
    Message("already_hurried", "The deadline is already running."),
    Message("already_left", "You have already declined a rematch."),
    Message("already_dealt", "The cards have already been dealt."),
    Message("seat_taken", "This invite has already been used."),
    Message("already_seated", "You already have a seat in this match."),
    Message("last_client_seat", "At least one seat must not be a computer."),
    Message("forbidden", "Only the host may do that at a shared table.", "shared_table"),
    Message("forbidden", "Only the host may do that.", "host"),
    Message("forbidden", "Only the host runs this table.", "host_only"),
    Message("forbidden", "Other people are playing, so not even the host may.", "people_playing"),
    Message("forbidden", "Nobody may do that to a hand of a tournament.", "organised"),
    Message("highest_trump", "The {card} is the highest trump played.", extra=("suit",)),
    Message(
        "highest_of_led_suit", "The {card} is the highest card of the suit led.", extra=("suit",)
    ),
    Message("game_ended_on_tricks", "Tricks count first, and they ended the game."),
    Message("started_on_four", "A team that starts the hand on four points scores no honours."),
    Message(
        "honours_capped",
        "Honours stop at {cap}: the last point must come from tricks.",
        extra=("bonus",),
    ),
)
