"""The server that Competitive Companion posts problems to."""

import errno
import os
import socket
from collections.abc import Iterator, Sequence
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from queue import Empty, SimpleQueue
from socketserver import ThreadingTCPServer
from threading import Event, Thread
from typing import Any

from ojpack.errors import OjpackError
from ojpack.importers.companion import read_companion
from ojpack.importers.decoding import SIZE_LIMIT, decode_statement
from ojpack.importers.sources import parse_json
from ojpack.importers.statement import Statement

# The extension posts to all of these, so any free one will do.
PORTS = (10043, 10045, 10042, 6174, 4244, 1327, 27121)

# The extension gives up after 500 ms.
_ANSWER_WITHIN = 0.2
_EXTENSIONS = ("chrome-extension://", "moz-extension://", "safari-web-extension://")

Arrival = list[Statement] | OjpackError


class _Refused(Exception):
    def __init__(self, status: int, cause: str) -> None:
        super().__init__(cause)
        self.status = status


class _Server(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64
    # On Windows, reuse would let a second program take a port that is in use.
    allow_reuse_address = os.name != "nt"

    def __init__(
        self, host: str, port: int, inbox: SimpleQueue[tuple[Arrival, Event]]
    ) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self.inbox = inbox
        super().__init__((host, port), _Handler)


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    timeout = 10

    def handle(self) -> None:
        with suppress(OSError):  # The sender hung up.
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """Stay quiet: what matters reaches the command line through the inbox."""

    def do_POST(self) -> None:
        arrival: Arrival
        try:
            text = decode_statement(self._read_body())
            status, arrival = 200, read_companion(parse_json(text))
        except _Refused as refusal:
            remedy = "Only the Competitive Companion extension may send problems."
            status, arrival = refusal.status, OjpackError(str(refusal), remedy)
        except OjpackError as error:
            status, arrival = 400, error
        handled = Event()
        self.server.inbox.put((arrival, handled))
        handled.wait(_ANSWER_WITHIN)
        self.send_response(status)
        self.send_header("Content-Length", "0")
        self.end_headers()
        if status != 200:
            self._discard_the_rest()

    def _read_body(self) -> bytes:
        # Any open page can make the browser post here, but it can't hide that it did.
        origin = self.headers.get("Origin") or self.headers.get("Referer")
        if origin is not None and not origin.startswith(_EXTENSIONS):
            raise _Refused(403, f"it came from the web page {origin!r:.80}")
        length = self.headers.get("Content-Length", "").strip()
        if not length.isdecimal():
            raise _Refused(400 if length else 411, "it has no valid Content-Length")
        if len(length) > 12 or int(length) > SIZE_LIMIT:
            raise _Refused(413, f"it is over the limit of {SIZE_LIMIT >> 20} MiB")
        return self.rfile.read(int(length))

    def _discard_the_rest(self) -> None:
        """Closing with data unread would reset the connection and lose the answer."""
        self.connection.shutdown(socket.SHUT_WR)
        self.connection.settimeout(1)
        for _ in range(8 * SIZE_LIMIT >> 16):
            if not self.rfile.read(1 << 16):
                break


class Listener:
    """Listens on the loopback addresses, at the first of `ports` that is free."""

    def __init__(self, ports: Sequence[int]) -> None:
        self._inbox: SimpleQueue[tuple[Arrival, Event]] = SimpleQueue()
        self._servers = [self._bind(ports)]
        self.port: int = self._servers[0].server_address[1]
        # "localhost" may be tried as IPv6 first, and Windows is slow to fall back.
        with suppress(OSError):
            self._servers.append(_Server("::1", self.port, self._inbox))
        for server in self._servers:
            Thread(target=server.serve_forever, daemon=True).start()

    def _bind(self, ports: Sequence[int]) -> _Server:
        for port in ports:
            try:
                return _Server("127.0.0.1", port, self._inbox)
            except OSError as error:
                busy = error.errno == errno.EADDRINUSE
                reason = "already in use" if busy else f"closed to us: {error.strerror}"
        which = f"port {ports[0]}" if len(ports) == 1 else "each of Companion's ports"
        raise OjpackError(
            f"{which} is {reason}",
            "Close the listener or editor that has it, or pick another with --port.",
        )

    def arrivals(self) -> Iterator[Arrival]:
        """Each request's problems, or why it was refused, for ever."""
        while True:
            # On Windows, Ctrl+C can't interrupt a wait that has no time-out.
            with suppress(Empty):
                arrival, handled = self._inbox.get(timeout=0.5)
                yield arrival
                handled.set()
