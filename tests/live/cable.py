"""A stretch of network between a replica and its database, which a test can cut or move."""

import re
import socket
import threading
import time
from contextlib import suppress

from tests.support.server import free_port
from whist_api.core.tokens import ID_PATTERN

A_NOTICE = f"{ID_PATTERN} [0-9]+ ".encode()


class Cable:
    """While it is cut, both ends keep their connections and hear nothing, as on a real network."""

    def __init__(self, to_port):
        self.to_port, self.port = to_port, free_port()
        self.delay = 0  # in seconds, each way
        self.was_cut = threading.Event()
        self._whole = threading.Event()
        self._whole.set()
        self._cut_before, self._losses = None, 0
        self._lose_at = None
        self._listener = socket.create_server(("127.0.0.1", self.port))
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.mend()
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def url(self, database_url):
        return database_url.replace(f":{self.to_port}/", f":{self.port}/") + "?sslmode=disable"

    def cut(self):
        self._whole.clear()
        self.was_cut.set()

    def cut_before(self, pattern, after=b""):
        """Cut as a replica sends what fits `pattern`, on a connection that has sent `after`."""
        self._cut_before = (pattern, after)

    def lose_connection_at(self, text):
        """The next connection to send `text` stays open, and carries nothing more."""
        self._lose_at = text

    def mend(self, losing_what_was_sent=False):
        self._cut_before = None
        self._losses += losing_what_was_sent
        self.was_cut.clear()
        self._whole.set()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                threading.Thread(target=self._join, args=(near,), daemon=True).start()

    def _join(self, near):
        self._whole.wait()
        with near, suppress(OSError), socket.create_connection(("127.0.0.1", self.to_port)) as far:
            for end in (near, far):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            back = threading.Thread(target=self._carry, args=(far, near), daemon=True)
            back.start()
            self._carry(near, far)
            back.join()

    def _carry(self, source, sink):
        is_armed, losses = False, self._losses
        with suppress(OSError):
            while data := source.recv(65536):
                if self._lose_at and self._lose_at in data:
                    self._lose_at = None
                    while source.recv(65536):
                        pass
                    break
                if cut_before := self._cut_before:
                    is_armed |= cut_before[1] in data
                    if is_armed and re.search(cut_before[0], data):
                        self.cut()
                self._whole.wait()
                if self._losses > losses:
                    break
                time.sleep(self.delay)
                sink.sendall(data)
        self._whole.wait()
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)
