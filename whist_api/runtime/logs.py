"""Log one JSON object a line to standard output, from our code and from libraries alike."""

import json
import logging
import os
import select
import sys
import traceback
from collections.abc import MutableMapping
from datetime import UTC, datetime
from logging.handlers import QueueHandler, QueueListener
from queue import SimpleQueue
from select import select as wait_for_files
from time import sleep
from types import SimpleNamespace
from typing import Any

import orjson
import structlog

from whist_api.runtime import metrics

log: structlog.typing.FilteringBoundLogger = structlog.get_logger()

MAX_QUEUED_LINES = 10_000
_LEVELS = ("debug", "info", "warning", "error", "critical")
_BATCH_SECONDS = 0.05
_EXIT_SECONDS = 2


def configure_logging(level: str) -> None:
    """Call this before gevent patches the process, so that the writer is a native thread."""
    # If stdout was closed at start, its number may by now be that of a client or the database.
    handler = BoundedHandler(sys.__stdout__.fileno() if sys.__stdout__ else -1)
    os.register_at_fork(after_in_child=handler.start_writer)  # a thread does not survive a fork
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    # structlog has already made a line of each of our events, so it needs no LogRecord.
    output = SimpleNamespace(**dict.fromkeys(_LEVELS, handler.enqueue))
    structlog.configure(
        processors=[_to_json],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda: output,
        cache_logger_on_first_use=True,
    )


class BoundedHandler(QueueHandler):
    """Queues lines for a `LogWriter`, and counts as lost those that there is no room for."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self.start_writer()
        super().__init__(self.writer.lines)

    def start_writer(self) -> None:
        self.writer = LogWriter(self._descriptor)
        self.writer.start()

    def prepare(self, record: logging.LogRecord) -> bytes:
        line = {"event": record.getMessage(), "exc_info": record.exc_info}
        return _to_json(None, record.levelname.lower(), line)

    def enqueue(self, line: Any) -> None:
        if self.writer.lines.qsize() < MAX_QUEUED_LINES:
            self.writer.lines.put(line)
        else:
            metrics.LOST_LOG_LINES.inc()

    def flush(self) -> None:
        """Give the writer a moment to finish. `logging` calls this at exit."""
        self.writer.wait_until_written()


class LogWriter(QueueListener):
    """Writes logs from a thread, so that a stalled reader cannot block requests."""

    def __init__(self, descriptor: int) -> None:
        self.lines: SimpleQueue[Any] = SimpleQueue()
        super().__init__(self.lines)
        self._descriptor, self._batch = descriptor, b""

    def handle(self, line: Any) -> None:
        # A pipe takes this much in one piece, so that workers' lines are never mixed.
        if len(self._batch) + len(line) > select.PIPE_BUF:
            self._write_batch()
        is_first, self._batch = not self._batch, self._batch + line
        if is_first and self.lines.empty():
            sleep(_BATCH_SECONDS)  # waking for each line would slow every request
        if self.lines.empty():
            self._write_batch()

    def wait_until_written(self) -> None:
        for _ in range(round(_EXIT_SECONDS / _BATCH_SECONDS)):
            sleep(_BATCH_SECONDS)
            if self.lines.empty() and not self._batch:
                return

    def _write_batch(self) -> None:
        while self._batch:
            try:
                self._batch = self._batch[os.write(self._descriptor, self._batch) :]
            except BlockingIOError:  # whoever started us made the pipe non-blocking
                wait_for_files([], [self._descriptor], [])
            except OSError:
                metrics.LOST_LOG_LINES.inc(self._batch.count(b"\n"))
                self._batch = b""


def _to_json(_logger: object, level: str, line: MutableMapping[str, Any]) -> bytes:
    line["level"], line["time"] = level, datetime.now(UTC)
    raised = line.pop("exc_info", None)
    raised = sys.exc_info() if raised is True else raised
    if error := raised[1] if isinstance(raised, tuple) else raised:
        # The message is left out, since it could quote a token or a hidden card.
        frames = traceback.extract_tb(error.__traceback__)
        line["exception"] = type(error).__name__
        line["frames"] = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
    try:
        return orjson.dumps(line, repr, orjson.OPT_APPEND_NEWLINE | orjson.OPT_UTC_Z)
    except orjson.JSONEncodeError:  # such as half of a surrogate pair
        line["time"] = f"{line['time']:%FT%T.%fZ}"
        return json.dumps(line, default=repr, skipkeys=True).encode() + b"\n"
