"""Describe the phrases, the request that says one, and a player's phrases in their export."""

from collections.abc import Iterator

from marshmallow import fields

from whist_api.api.schemas.base import RequestSchema, ResponseSchema, doc
from whist_api.api.schemas.enums import enumeration
from whist_api.api.schemas.fields import Choice
from whist_api.core.context import Context
from whist_api.features.talk import queries
from whist_api.features.talk.messages import PHRASES
from whist_api.rules import view
from whist_api.rules.types import Json

_PHRASE_CODE = enumeration("PhraseCode", PHRASES, "A phrase that a seat may say.")


class SayRequest(RequestSchema):
    """A phrase to say."""

    phrase = Choice(_PHRASE_CODE, required=True)

    examples = {"plain": {"phrase": "good_luck"}}


class Phrase(ResponseSchema):
    """A courtesy that a seat may say."""

    code = fields.String(metadata=doc("As in a `said` event. More may be added."))
    text = fields.String(metadata=doc("In the language of `Accept-Language`."))


class PhraseList(ResponseSchema):
    """Every phrase, in the order in which to offer them."""

    items = fields.List(fields.Nested(Phrase))

    example = {"items": [{"code": "good_luck", "text": PHRASES["good_luck"].template}]}


def export_phrases(context: Context, player_id: str) -> Iterator[Json]:
    for said in queries.said_by(context.database, player_id):
        yield {
            "match_id": said.match_id,
            "version": said.version,
            "seat": said.seat,
            "phrase": said.phrase,
            "said_at": view.timestamp(said.said_at),
        }
