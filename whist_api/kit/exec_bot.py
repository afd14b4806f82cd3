"""Run a user's bot in any language, as a process that reads seat views and prints cards."""

import os
import shlex
import shutil
import signal
import time
from contextlib import suppress
from dataclasses import dataclass
from select import select
from subprocess import PIPE, Popen, TimeoutExpired

import orjson

from whist_api.kit.failures import BotFailed, CannotLoad, exited, legal_card, timed_out
from whist_api.rules.cards import Card

PREFIX = "exec:"
_DEFAULT_TIME_LIMIT = 10.0
_MAX_OUTPUT_BYTES = 1024
_SECONDS_TO_EXIT = 1.0


@dataclass(frozen=True, slots=True)
class Program:
    name: str
    command: tuple[str, ...]

    @classmethod
    def load(cls, name: str) -> "Program":
        """Parse `exec:COMMAND`. The command is split as a shell would, but run without one."""
        try:
            command = shlex.split(name.removeprefix(PREFIX))
        except ValueError as error:
            raise CannotLoad(f"{name!r} is not a command: {error}.") from None
        if not command:
            raise CannotLoad(f"{name!r} is not a bot. Write exec:COMMAND.")
        if not shutil.which(command[0]):
            raise CannotLoad(f"There is no program {command[0]}, or it may not be run.")
        return cls(name, tuple(command))


class ExecBot:
    """This runs a program as a subprocess for one seat.

    With `own_group`, closing it also ends the processes that it started. Without, they are in
    the caller's process group, and whoever made that group must end it.
    """

    def __init__(self, program: Program, time_limit: float | None, own_group: bool) -> None:
        self._name, self._own_group = program.name, own_group
        self._time_limit = time_limit or _DEFAULT_TIME_LIMIT
        group = 0 if own_group else None
        try:
            self._process = Popen(program.command, stdin=PIPE, stdout=PIPE, process_group=group)
        except OSError as error:
            raise CannotLoad(f"{program.command[0]} cannot be run: {error.strerror}.") from None
        assert self._process.stdin
        assert self._process.stdout
        self._stdin, self._stdout = self._process.stdin, self._process.stdout
        os.set_blocking(self._stdin.fileno(), False)  # it may never read

    def choose(self, view_json: bytes) -> Card:
        output = self._exchange(view_json).decode(errors="replace")
        return legal_card(self._name, "printed", output.removesuffix("\n").strip(" \r"), view_json)

    def close(self) -> None:
        """Close the bot's stdin, give it a moment to exit, and then kill it."""
        self._stdin.close()
        try:
            with suppress(TimeoutExpired):
                self._process.wait(_SECONDS_TO_EXIT)
        finally:  # even after a second Ctrl-C
            if self._own_group:
                kill_group(self._process.pid)
            self._process.kill()
            self._process.wait()
            self._stdout.close()

    def _exchange(self, view_json: bytes) -> bytes:
        """Send a view, and return the bot's output once it includes a newline."""
        unsent, output = self._send(view_json + b"\n"), b""
        deadline = time.monotonic() + self._time_limit
        while b"\n" not in output:
            seconds_left = max(0, deadline - time.monotonic())
            readable, writable, _ = select(
                [self._stdout], [self._stdin] if unsent else [], [], seconds_left
            )
            if readable:
                output += self._read(view_json)
            elif writable:
                unsent = self._send(unsent)
            else:
                raise timed_out(self._name, self._time_limit, orjson.loads(view_json))
            if len(output) > _MAX_OUTPUT_BYTES:
                message = f"printed over {_MAX_OUTPUT_BYTES} bytes in place of one card."
                raise BotFailed(self._name, "bot_flooded", message, orjson.loads(view_json))
        return output

    def _send(self, data: bytes) -> bytes:
        """Write what the pipe will take, and return the rest."""
        try:
            return data[os.write(self._stdin.fileno(), data) :]
        except BlockingIOError:
            return data
        except BrokenPipeError:
            return b""  # what it printed, or how it ended, says more than this

    def _read(self, view_json: bytes) -> bytes:
        if data := os.read(self._stdout.fileno(), _MAX_OUTPUT_BYTES + 1):
            return data
        view = orjson.loads(view_json)
        try:
            status = self._process.wait(_SECONDS_TO_EXIT)
        except TimeoutExpired:
            message = "closed its output before it gave a card."
            raise BotFailed(self._name, "bot_exited", message, view) from None
        raise exited(self._name, status, view)


def kill_group(leader: int) -> None:
    # An empty group is not found, and macOS refuses one whose members have all just died.
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)
