"""A user's bot in Python: one function from a seat view to a card."""

import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from types import ModuleType

import orjson

from whist_api.kit.failures import BotFailed, CannotLoad, legal_card
from whist_api.rules.cards import Card
from whist_api.rules.types import Json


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
        try:
            # Standard output is kept for the command's own answer.
            with redirect_stdout(sys.stderr):
                answer = self.function(orjson.loads(view_json))
        except (Exception, SystemExit) as error:
            message = f"raised an exception:\n{_traceback(error)}"
            raise BotFailed(self.name, "bot_raised", message, orjson.loads(view_json)) from None
        return legal_card(self.name, "returned", answer, view_json)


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
