"""The parts of which answers are made. A schema's docstring is its description in the contract."""

from whist_api.api.schemas.describing import (
    Answer,
    a_card,
    an_object,
    any_object,
    flag,
    objects,
    one_of,
    some,
    text,
    whole,
)
from whist_api.api.schemas.fields import CardCode, Choice, keyed
from whist_api.api.schemas.requests import setting_fields
from whist_api.api.schemas.terms import PARAMS, Trump
from whist_api.rules.cards import Suit
from whist_api.rules.occupants import Controller
from whist_api.rules.seats import Seat, Team
from whist_api.rules.settings import Difficulty


class Tally(Answer):
    """A number for each team."""

    north_south = whole()
    east_west = whole()


class Reason(Answer):
    """Why something is so, for a program and for a player."""

    code = text(says="Stable. New codes may be added.")
    message = text(says="A sentence for a player.")
    params = any_object(PARAMS)


class Settings(Answer):
    """Every setting, filled in. They can always be sent back unchanged."""

    class Meta(Answer.Meta):
        include = setting_fields(required=True)


class Occupant(Answer):
    """Who sits in a seat."""

    name = text()
    team = one_of(Team)
    controller = one_of(Controller)
    difficulty = one_of(Difficulty, null=True, says="Null unless a computer.")
    card_count = whole(says="How many cards the seat still holds.")
    away = flag(says="The seat missed two turns, and is played for until it returns.")
    reseated = flag(says="The seat was reopened, so more than one person may know its cards.")


Seats = keyed(Answer, "Seats", "Who sits where.", Seat, an_object(Occupant))
Hands = keyed(Answer, "Hands", "The cards dealt to each seat.", Seat, some(CardCode()))
Voids = keyed(
    Answer, "Voids", "The suits that each seat has shown out of.", Seat, some(Choice(Suit))
)
SecretsBySeat = keyed(
    Answer, "SecretsBySeat", "A secret for each seat that has one.", Seat, text(optional=True)
)


class Play(Answer):
    """A card, and who played it."""

    seat = one_of(Seat)
    card = a_card()


class WinningPlay(Play):
    """The best card of a trick so far, and why."""

    reason = an_object(Reason)


class Trick(Answer):
    """A trick, complete or not."""

    leader = one_of(Seat)
    led_suit = one_of(Suit, null=True, says="Null before the lead.")
    plays = objects(Play, says="In play order.")
    winning = an_object(WinningPlay, null=True, says="Null before the lead.")
    complete = flag()


class GatheredTrick(Answer):
    """A trick that has been won and turned over."""

    leader = one_of(Seat)
    cards = some(CardCode(), says="In play order.")
    winner = one_of(Seat)


class Memory(Answer):
    """This hand as a perfect memory holds it."""

    turn_up = a_card(null=True, says="Null if no card was turned up.")
    tricks = objects(GatheredTrick)
    voids = an_object(Voids)


class Honours(Answer):
    """Three or four of the top trumps, dealt to one team."""

    team = one_of(Team)
    cards = some(CardCode())
    points = whole(says="The points awarded.")
    reason = an_object(Reason, null=True, says="Why the points fell short, if they did.")


class Result(Answer):
    """How a hand was scored."""

    number = whole(says="The hand's number, from 1.")
    game_number = whole()
    dealer = one_of(Seat)
    trump = one_of(Trump)
    tricks = an_object(Tally, says="Tricks won.")
    trick_points = an_object(Tally, says="One point for each trick over six.")
    honours = an_object(Honours, null=True, says="Null unless honours are on and a team had them.")
    score_before = an_object(Tally)
    score_after = an_object(Tally)


class Deal(Answer):
    """The cards of a hand, as they were dealt."""

    hands = an_object(Hands)
    turn_up = a_card(null=True, says="Null if no card was turned up.")
    trump = one_of(Trump)


class Outcome(Answer):
    """How a match finished."""

    winner = one_of(Team, null=True, says="Null for a draw.")
    rubber_bonus = whole(says="2 for a rubber, else 0. It is not part of `score`.")


class Event(Answer):
    """A change that everyone may see. Its `type` decides which other fields it has.

    | `type` | Fields |
    |---|---|
    | `match_created` | `score` |
    | `hand_dealt` | `game_number`, `hand_number`, `dealer`, `trump`, `turn_up`, `score` |
    | `card_played` | `seat`, `card` |
    | `play_undone` | `seat`, `plays`, `tricks`, `turn_up` |
    | `trick_won` | `seat`, `card`, `trick_number`, `tricks` |
    | `trick_gathered` | `seat`, `trick_number` |
    | `hand_scored` | `result` |
    | `game_won` | `team`, `game_number`, `score`, `games` |
    | `match_finished` | `winner`, `rubber_bonus` |
    | `paused` | `cause` |
    | `resumed`, `abandoned` | |
    | `restarted` | `next_match_id` |
    | `seat_advanced`, `seat_joined`, `seat_away`, `seat_returned`, `player_left` | `seat` |
    | `seat_changed` | `seat`, `controller`, `difficulty` |
    """

    version = whole(says="Counts from 1, with no gaps.")
    type = text(says="New types may be added. Skip those that you do not know.")
    seat = one_of(Seat, optional=True, null=True, says="Null if the player who left had none.")
    card = a_card(optional=True)
    plays = objects(Play, optional=True, says="The plays taken back.")
    game_number = whole(optional=True)
    hand_number = whole(optional=True)
    trick_number = whole(optional=True)
    dealer = one_of(Seat, optional=True)
    trump = one_of(Trump, optional=True)
    turn_up = a_card(optional=True, null=True)
    tricks = an_object(Tally, optional=True)
    score = an_object(Tally, optional=True)
    games = an_object(Tally, optional=True)
    result = an_object(Result, optional=True)
    team = one_of(Team, optional=True)
    winner = one_of(Team, optional=True, null=True, says="Null for a draw.")
    rubber_bonus = whole(optional=True)
    cause = text(optional=True, says="Such as `requested` or `everyone_away`.")
    controller = one_of(Controller, optional=True)
    difficulty = one_of(Difficulty, optional=True, null=True)
    next_match_id = text(optional=True)


class HeldCard(Answer):
    """A card in a seat's hand."""

    card = a_card()
    label = text(says="Such as: Ace of spades.")
    playable = flag()
    reason = an_object(Reason, null=True, says="Why not. Null if the card is playable.")


class Action(Answer):
    """Whether a seat may do something now."""

    allowed = flag()
    reason = an_object(Reason, null=True, says="Why not. Null if the action is allowed.")


class Actions(Answer):
    """What a seat may do now."""

    play = an_object(Action)
    undo = an_object(Action)
    advance = an_object(Action)
    pause = an_object(Action)
    resume = an_object(Action)


class MatchCounts(Answer):
    """Finished matches, by how they ended."""

    played = whole()
    won = whole()
    lost = whole()
    drawn = whole()


CountsByDifficulty = keyed(
    Answer,
    "CountsByDifficulty",
    "Finished matches at each level.",
    Difficulty,
    an_object(MatchCounts),
)


class PlayerRecord(MatchCounts):
    """A player's finished matches. Prearranged ones do not count."""

    by_difficulty = an_object(CountsByDifficulty)
