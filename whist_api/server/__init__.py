"""Run gunicorn, set up for thousands of waiting requests and a quick, clean stop.

Workers inherit what the master has imported, and psycopg and urllib3 misbehave if they are loaded
before gevent has patched a worker. So the application is imported only inside functions here, and a
test checks that `serve` loads neither.
"""

import gc
import logging
import resource
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from prometheus_client.multiprocess import mark_process_dead

from whist_api.config import Config
from whist_api.runtime import metrics
from whist_api.runtime.logs import configure_logging, log
from whist_api.server.client_socket import MAX_HEADER_BYTES
from whist_api.server.worker import Worker

# Connections beyond the waiters', so that plays and health checks get in when waits are full.
_SPARE_CONNECTIONS = 5000


class _JsonLogger(Logger):  # type: ignore[misc]
    def setup(self, settings: Any) -> None:
        self.error_log.propagate = True
        self.error_log.setLevel(logging.WARNING)


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(
        self, config: Config, host: str, port: int, workers: int, tmp_dir: str | None
    ) -> None:
        self._config, self._tmp_dir = config, tmp_dir
        self._address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
        self._workers = workers
        self.stop_waiting: Callable[[], None] = lambda: None
        configure_logging(config.log_level)
        super().__init__()

    def load_config(self) -> None:
        connections = self._config.max_waiters + _SPARE_CONNECTIONS
        _allow_open_files(connections + 1000)
        settings = {
            "bind": self._address,
            "workers": self._workers,
            "worker_class": Worker,
            "worker_connections": connections,
            "keepalive": self._config.keepalive_seconds,
            "graceful_timeout": 15,
            "limit_request_field_size": MAX_HEADER_BYTES,  # only their total is limited
            "logger_class": _JsonLogger,
            "control_socket_disable": True,
            "forwarded_allow_ips": "",
            "when_ready": lambda _: log.info("serving", url=f"http://{self._address}"),
            "worker_tmp_dir": self._tmp_dir,
        }
        if self._workers > 1:
            settings["child_exit"] = lambda _, worker: mark_process_dead(worker.pid)  # type: ignore[no-untyped-call]
        for name, value in settings.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        """Build the application, in a worker that gevent has patched."""
        from whist_api.app import create_app, create_context
        from whist_api.core.hard_loader import HARD
        from whist_api.core.jobs import start_jobs

        context = create_context(self._config)
        app = create_app(context)
        HARD.start()
        start_jobs(context)
        metrics.WAITER_CAPACITY.set(self._config.max_waiters)

        def stop_waiting() -> None:
            context.waiters.close()
            HARD.stop()

        def close(_master: object, _worker: object) -> None:
            HARD.stop()
            context.database.close()  # which sends the notices that are still queued

        self.stop_waiting = stop_waiting
        self.cfg.set("worker_exit", close)
        sys.setswitchinterval(0.0003)  # how long the event loop waits for a thread's heavy work
        gc.freeze()  # what is loaded by now lives for ever, and need not be scanned again
        return app


def _allow_open_files(wanted: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
