"""Define the errors that a user's bot can cause, and format them for its author."""

from dataclasses import dataclass

import orjson

from whist_api.rules.cards import Card, parse_card
from whist_api.rules.types import Json


class CannotLoad(Exception):
    """The given name could not be loaded as a bot."""


@dataclass
class BotFailed(Exception):
    """A bot gave no legal card in the position that `view` shows."""

    bot: str
    code: str
    message: str
    view: Json

    def __post_init__(self) -> None:
        self.args = (self.bot, self.code, self.message, self.view)  # so that it can be pickled

    def __str__(self) -> str:
        return f"{self.bot} {self.message}\n\n{_format_position(self.view)}"


def timed_out(bot: str, seconds: float, view: Json) -> BotFailed:
    return BotFailed(bot, "bot_timed_out", f"gave no card within {seconds:g} s.", view)


def exited(bot: str, status: int, view: Json) -> BotFailed:
    ending = f"was ended by signal {-status}" if status < 0 else f"exited with status {status}"
    return BotFailed(bot, "bot_exited", f"{ending} before it gave a card.", view)


def legal_card(bot: str, verb: str, value: object, view_json: bytes) -> Card:
    """Parse what a bot returned or printed. Raise BotFailed if it is not a legal card."""
    view, card = orjson.loads(view_json), _as_card(value)
    if card is None:
        message = f'{verb} {value!r:.60}, which is not a card such as "AS".'
    elif card.code not in view["legal_cards"]:
        message = f"played {card}, which is not a legal card."
    else:
        return card
    raise BotFailed(bot, "illegal_card", message, view)


def _as_card(value: object) -> Card | None:
    try:
        return parse_card(value) if isinstance(value, str) else None
    except ValueError:
        return None


def _format_position(view: Json) -> str:
    memory = view["memory"]
    lines = {
        "Seat": view["seat"],
        "Dealer": view["dealer"],
        "Trump": view["trump"] + (f", turn-up {memory['turn_up']}" if memory["turn_up"] else ""),
        **{
            f"Trick {number}": f"{trick['leader']} led: {' '.join(trick['cards'])}"
            for number, trick in enumerate(memory["tricks"], start=1)
        },
        "On table": ", ".join(f"{p['seat']} {p['card']}" for p in view["trick"]["plays"]) or "-",
        "Hand": " ".join(held["card"] for held in view["hand"]),
        "Legal": " ".join(view["legal_cards"]),
    }
    return "\n".join(f"{label:<9} {value}" for label, value in lines.items())
