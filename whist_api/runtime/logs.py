"""Log one JSON object a line to standard output, from our code and from libraries alike."""

import json
import logging
import os
import select
import sys
import traceback
from datetime import UTC, datetime
from logging.handlers import QueueHandler, QueueListener
from queue import SimpleQueue
from select import select as wait_for_files
from time import sleep
from typing import Any

import orjson
import structlog

from whist_api.runtime import metrics

log: structlog.typing.FilteringBoundLogger = structlog.get_logger()

MAX_QUEUED_LINES = 10_000
_BATCH_SECONDS = 0.01
_EXIT_SECONDS = 2


def configure_logging(level: str) -> None:
    """Call this before gevent patches the process, so that the writer is a native thread."""
    structlog.configure(
        processors=[lambda _logger, _level, fields: ((fields,), {})],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda: logging.getLogger("whist"),
        cache_logger_on_first_use=True,
    )
    logging.getLogger("whist").setLevel(logging.DEBUG)
    _start_writer()
    os.register_at_fork(after_in_child=_start_writer)  # a thread does not survive a fork


def _start_writer() -> None:
    # If stdout was closed at start, its number may by now be that of a client or the database.
    writer = LogWriter(sys.__stdout__.fileno() if sys.__stdout__ else -1)
    writer.start()
    logging.basicConfig(handlers=[BoundedHandler(writer)], level=logging.WARNING, force=True)


class BoundedHandler(QueueHandler):
    """Queues lines for the writer, and counts as lost those that the queue has no room for."""

    def __init__(self, writer: "LogWriter") -> None:
        super().__init__(writer.lines)
        self._writer = writer

    def prepare(self, record: logging.LogRecord) -> bytes:
        return _to_json(record)

    def enqueue(self, record: logging.LogRecord) -> None:
        if self._writer.lines.qsize() < MAX_QUEUED_LINES:
            super().enqueue(record)
        else:
            metrics.LOST_LOG_LINES.inc()

    def flush(self) -> None:
        """Give the writer a moment to finish. `logging` calls this at exit."""
        self._writer.wait_until_written()


class LogWriter(QueueListener):
    """Writes logs from a thread, so that a stalled reader cannot block requests."""

    def __init__(self, descriptor: int) -> None:
        self.lines: SimpleQueue[Any] = SimpleQueue()
        super().__init__(self.lines)
        self._descriptor, self._pid = descriptor, os.getpid()
        self._batch = b""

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
            if self._pid != os.getpid() or (self.lines.empty() and not self._batch):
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


def _to_json(record: logging.LogRecord) -> bytes:
    line: dict[str, Any] = {"event": record.getMessage()} if record.name != "whist" else record.msg  # type: ignore[assignment]
    line["level"], line["time"] = record.levelname.lower(), datetime.now(UTC)
    raised = line.pop("exc_info", record.exc_info)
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
