"""A platform's webhook endpoint, on loopback."""

import ssl
import subprocess
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Delivery(NamedTuple):
    path: str
    headers: dict
    body: bytes

    @property
    def id(self):
        return self.headers["webhook-id"]


def make_certificate(path):
    """A self-signed certificate for 127.0.0.1, in one file with its key."""
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 "
        "-subj /CN=receiver -addext subjectAltName=IP:127.0.0.1 -keyout - -out -"
    )
    path.write_bytes(subprocess.run(command.split(), check=True, capture_output=True).stdout)
    return path


class Receiver(ThreadingHTTPServer):
    """Keeps what it is sent. `respond` gives the status of the answer, and may take its time."""

    request_queue_size = 128

    def __init__(self, certificate=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.deliveries = []
        self.respond = lambda: 204
        self.released = threading.Event()
        self.url = f"{'https' if certificate else 'http'}://127.0.0.1:{self.server_port}/whist"
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self.socket = context.wrap_socket(self.socket, server_side=True)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.released.set()
        self.shutdown()
        self.server_close()

    def hang(self):
        self.released.wait()
        return 204


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        respond = self.server.respond
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.deliveries.append(Delivery(self.path, dict(self.headers), body))
        with suppress(OSError):  # the sender may have given up
            self.send_response(respond())
            self.send_header("Location", "/elsewhere")
            self.send_header("Content-Length", "0")
            self.end_headers()

    def do_GET(self):
        self.do_POST()

    def log_message(self, *_):
        pass
