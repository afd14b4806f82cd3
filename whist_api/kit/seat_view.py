"""Reading a server's seat view, so that a built-in player can sit there."""

from whist_api.rules.cards import CARDS, parse_trump
from whist_api.rules.hand import Hand
from whist_api.rules.knowledge import Knowledge
from whist_api.rules.seats import Seat, Tally
from whist_api.rules.settings import Settings
from whist_api.rules.types import Json, typed_fields


def knowledge_in(view: Json) -> Knowledge:
    """What the seat knows on its turn."""
    gathered = view["memory"]["tricks"]
    played = [CARDS[code] for trick in gathered for code in trick["cards"]]
    played += [CARDS[play["card"]] for play in view["trick"]["plays"]]
    trump, turn_up = parse_trump(view["trump"]), CARDS.get(view["memory"]["turn_up"])
    return Knowledge(
        seat=Seat(view["seat"]),
        held=tuple(CARDS[held["card"]] for held in view["hand"]),
        hand=Hand.replay(Seat(view["dealer"]), trump, turn_up, played, len(gathered)),
        settings=_settings(view["settings"]),
        score=Tally(**view["score"]),
        hand_number=view["hand_number"],
    )


def _settings(shown: Json) -> Settings:
    values: Json = {}
    for field in typed_fields(Settings):
        value = shown[field.name]
        values[field.name] = None if value is None else field.type(value)
    return Settings(**values)
