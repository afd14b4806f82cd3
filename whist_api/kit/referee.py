"""Ask users' bots for their cards in an arena worker, and enforce the time limit."""

import ctypes
import multiprocessing
import os
import signal
import time

import orjson

from whist_api.kit.exec_bot import ExecBot, Program
from whist_api.kit.failures import BotFailed, exited, timed_out
from whist_api.kit.user_bot import UserBot
from whist_api.rules.cards import Card
from whist_api.rules.seats import Seat

_CALL_BYTES = 64 * 1024  # a view takes under 10 KiB


class Referee:
    """The referee calls a worker's bots, and can report which one crashed the worker.

    A Python bot runs in the worker itself. So the current view and bot's name are kept in shared
    memory, where the worker's parent can still read them.
    """

    def __init__(self, time_limit: float | None = None) -> None:
        self._time_limit = time_limit
        self._current_call = multiprocessing.RawArray(ctypes.c_char, _CALL_BYTES)
        self._running: dict[tuple[Program, Seat], ExecBot] = {}

    def ask(self, bot: UserBot | Program, seat: Seat, view_json: bytes) -> tuple[Card, float]:
        """Return a bot's card, and the seconds that it took to choose."""
        if isinstance(bot, UserBot):
            return self._call(bot, view_json)
        started = time.perf_counter()
        if (bot, seat) not in self._running:
            self._running[bot, seat] = ExecBot(bot, self._time_limit, own_group=False)
        return self._running[bot, seat].choose(view_json), time.perf_counter() - started

    def close(self) -> None:
        for bot in self._running.values():
            bot.close()

    def failure_after_exit(self, status: int) -> BotFailed | None:
        """Return the error for the Python bot that was running when the worker died, if any."""
        if not self._current_call.value:
            return None
        view_json, _, name = self._current_call.value.partition(b"\n")
        if self._time_limit and status == -signal.SIGALRM:
            return timed_out(os.fsdecode(name), self._time_limit, orjson.loads(view_json))
        return exited(os.fsdecode(name), status, orjson.loads(view_json))

    def _call(self, bot: UserBot, view_json: bytes) -> tuple[Card, float]:
        self._current_call.value = view_json + b"\n" + os.fsencode(bot.name)
        if self._time_limit:
            # Unhandled, the alarm ends the worker, even in compiled code or under a bare `except`.
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.setitimer(signal.ITIMER_REAL, self._time_limit)
        started = time.process_time()
        try:
            return bot.choose(view_json), time.process_time() - started
        finally:
            if self._time_limit:
                signal.setitimer(signal.ITIMER_REAL, 0)
            self._current_call.value = b""
