"""A user's bot: one function from a seat view to a card, and the ways in which it can go wrong."""

import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from types import ModuleType

import orjson

from whist_api.rules.cards import Card, parse_card
from whist_api.rules.types import Json


class CannotLoad(Exception):
    """A name that does not lead to a bot."""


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
        return f"{self.bot} {self.message}\n\n{_position(self.view)}"


@dataclass(frozen=True, slots=True)
class UserBot:
    name: str
    function: Callable[[Json], object]

    @classmethod
    def load(cls, name: str) -> "UserBot":
        """The bot named `file.py:function`."""
        file, _, function_name = name.rpartition(":")
        if not file or not function_name:
            raise CannotLoad(f"{name!r} is not a bot. Write file.py:function.")
        function = _run_file(Path(file)).get(function_name)
        if not callable(function):
            raise CannotLoad(f"{file} has no function named {function_name!r}.")
        return cls(name, function)

    def choose(self, view_json: bytes) -> Card:
        """The bot's card. It gets a copy of the view, so that it may change what it likes."""
        view = orjson.loads(view_json)
        legal = tuple(view["legal_cards"])
        try:
            # Standard output is kept for the command's own answer.
            with redirect_stdout(sys.stderr):
                answer = self.function(view)
        except (Exception, SystemExit) as error:
            message = f"raised an exception:\n{_traceback(error)}"
            raise BotFailed(self.name, "bot_raised", message, orjson.loads(view_json)) from None
        card = _as_card(answer)
        if card is None:
            message = f'returned {answer!r:.60}, which is not a card such as "AS".'
        elif card.code not in legal:
            message = f"played {card}, which is not a legal card."
        else:
            return card
        raise BotFailed(self.name, "illegal_card", message, orjson.loads(view_json))


def _as_card(answer: object) -> Card | None:
    try:
        return parse_card(answer) if isinstance(answer, str) else None
    except ValueError:
        return None


_module_numbers = count(1)


def _run_file(path: Path) -> Json:
    if not path.is_file():
        raise CannotLoad(f"There is no file {path}.")
    module = ModuleType(f"whist_bot_{next(_module_numbers)}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # where dataclasses and pickle look for it
    sys.path.insert(0, str(path.resolve().parent))  # as for a script: it may import its neighbours
    try:
        with redirect_stdout(sys.stderr):
            exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise CannotLoad(f"{path} could not be loaded:\n{_traceback(error)}") from None
    return vars(module)


def _traceback(error: BaseException) -> str:
    """The bot's own frames, without the one that called it."""
    frames = error.__traceback__.tb_next if error.__traceback__ else None
    return "".join(traceback.format_exception(type(error), error, frames)).rstrip()


def _position(view: Json) -> str:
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
