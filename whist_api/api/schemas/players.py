"""Players and their records."""

from collections.abc import Mapping

from marshmallow import fields

from whist_api.api.schemas import samples
from whist_api.api.schemas.base import RequestSchema, ResponseSchema, doc, for_each, make_schema
from whist_api.api.schemas.fields import Text
from whist_api.api.schemas.settings import Settings, SettingsRequest
from whist_api.rules import view
from whist_api.rules.settings import SOLO, Difficulty
from whist_api.rules.types import Json
from whist_api.service.tokens import TokenKind
from whist_api.storage import players
from whist_api.storage.players import Record

LONGEST_NAME = 64


class PlayerRequest(RequestSchema):
    """A new player."""

    name = Text(LONGEST_NAME, allow_none=True)

    examples = {"named": {"name": "Ada"}}


class PlayerEdit(PlayerRequest):
    """What is left out stays as it is."""

    settings = fields.Nested(SettingsRequest)

    examples = {"harder": {"settings": {"difficulty": "hard"}}}


class NewPlayer(ResponseSchema):
    """A new player and its token, which is not shown again."""

    id = fields.String()
    token = fields.String()

    example = {"id": samples.PLAYER_ID, "token": f"{TokenKind.PLAYER}EXAMPLE"}


class MatchCounts(ResponseSchema):
    """Finished matches, by how they ended."""

    played = fields.Integer()
    won = fields.Integer()
    lost = fields.Integer()
    drawn = fields.Integer()


CountsByDifficulty = make_schema(
    ResponseSchema,
    "CountsByDifficulty",
    "Finished matches at each level.",
    **for_each(Difficulty, fields.Nested(MatchCounts)),
)


class PlayerRecord(MatchCounts):
    """A player's finished matches. Prearranged ones do not count."""

    by_difficulty = fields.Nested(CountsByDifficulty)


def player_json(player: players.Player, by_difficulty: Mapping[Difficulty, Record]) -> Json:
    in_all = Record(*map(sum, zip(*by_difficulty.values(), strict=True)))
    levels = {level: _counts_json(record) for level, record in by_difficulty.items()}
    return {
        "id": player.id,
        "name": player.name,
        "settings": view.settings(player.settings),
        "record": {**_counts_json(in_all), "by_difficulty": levels},
    }


def _counts_json(record: Record) -> Json:
    return {"played": sum(record), **record._asdict()}


class Player(ResponseSchema):
    """A player's name, settings and record."""

    id = fields.String()
    name = fields.String(allow_none=True)
    settings = fields.Nested(
        Settings, metadata=doc("The last used for a match, or as edited since.")
    )
    record = fields.Nested(PlayerRecord)

    example = player_json(
        players.Player(samples.PLAYER_ID, None, "Ada", SOLO),
        dict.fromkeys(Difficulty, Record()) | {Difficulty.NORMAL: Record(won=2, lost=1)},
    )
