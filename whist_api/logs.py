"""One JSON object a line, on standard output, from our code and from libraries alike."""

import logging
import sys
import traceback

import orjson
import structlog
from structlog.typing import EventDict, Processor, WrappedLogger

log: structlog.typing.FilteringBoundLogger = structlog.get_logger()


def configure_logging(level: str) -> None:
    steps: list[Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso", key="time"),
        _describe_exception,
    ]
    structlog.configure(
        processors=[*steps, structlog.processors.JSONRenderer(orjson.dumps)],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.BytesLoggerFactory(),
        cache_logger_on_first_use=True,
    )
    handler = logging.StreamHandler(sys.stdout)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            processor=structlog.processors.JSONRenderer(), foreign_pre_chain=steps
        )
    )
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)


def _describe_exception(_logger: WrappedLogger, _method: str, line: EventDict) -> EventDict:
    """Give an exception's type and frames. Its message could quote a token or a hidden card."""
    raised = line.pop("exc_info", None)
    if raised is True:
        raised = sys.exc_info()
    error = raised[1] if isinstance(raised, tuple) else raised
    if error:
        frames = traceback.extract_tb(error.__traceback__)
        line["exception"] = type(error).__name__
        line["frames"] = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
    return line
