"""Load and call a user's Python bot, which is a function from a seat view to a card."""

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
        """Load the bot named `file.py:function`, or raise CannotLoad."""
        file, _, function_name = name.rpartition(":")
        if not file or not function_name:
            raise CannotLoad(f"{name!r} is not a bot. Write file.py:function.")
        function = _run_file(Path(file)).get(function_name)
        if not callable(function):
            raise CannotLoad(f"{file} has no function named {function_name!r}.")
        return cls(name, function)

    def choose(self, view_json: bytes) -> Card:
        """Return the bot's card. The bot gets its own copy of the view, which it may change."""
        try:
            # Standard output is kept for the command's own output.
            with redirect_stdout(sys.stderr):
                value = self.function(orjson.loads(view_json))
        except (Exception, SystemExit) as error:
            message = f"raised an exception:\n{_traceback(error)}"
            raise BotFailed(self.name, "bot_raised", message, orjson.loads(view_json)) from None
        return legal_card(self.name, "returned", value, view_json)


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
    """Format the traceback with only the bot's own frames."""
    frames = error.__traceback__.tb_next if error.__traceback__ else None
    return "".join(traceback.format_exception(type(error), error, frames)).rstrip()
