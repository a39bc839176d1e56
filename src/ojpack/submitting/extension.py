"""Offering a submission to the browser extension CPH Submit.

The extension polls a port of this machine. It submits what it gets at once, in the
browser where the user is logged in, so a file is served one time and to it alone.
"""

import errno
import json
import os
import re
import socket
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from threading import Event, Lock, Thread
from typing import Any, NamedTuple

from ojpack.workspace.profiles import Implementation

PORT = 27121
# The extension asks every 3 s.
SECONDS = 10.0

_LANGUAGE_IDS = {"pypy": 70, "cpython": 31}
# Not a group's or a course's problem: the extension would open the wrong form.
_PROBLEM = re.compile(
    r"https?://(?:[\w-]+\.)*codeforces\.(?:com|ru)/(?:"
    r"(?:contest|gym)/(\d+)/problem|problemset/problem/(\d+)"
    r")/(\w+)",
    re.IGNORECASE,
)
_LOOPBACK = re.compile(r"(?i)(localhost|127\.0\.0\.1|\[::1\])(:\d+)?")
_EXTENSIONS = ("chrome-extension://", "moz-extension://", "safari-web-extension://")
_POLL_SECONDS = 0.05


class CodeforcesProblem(NamedTuple):
    # Such as "1283C".
    name: str
    # With nothing after the problem's letter, since the extension reads that off it.
    url: str


class PortBusy(Exception):
    pass


def codeforces_problem(url: str | None) -> CodeforcesProblem | None:
    """The problem at `url`, if it is one that the extension can submit."""
    found = _PROBLEM.match(url or "")
    if found is None:
        return None
    contest, letter = found[1] or found[2], found[3].upper()
    path = found.string[found.string.index("/", len("https://")) : found.start(3)]
    return CodeforcesProblem(contest + letter, f"https://codeforces.com{path}{letter}")


class Offer:
    """The port is open from the start of a `with` block to its end."""

    def __init__(
        self, problem: CodeforcesProblem, source: str, language: Implementation
    ) -> None:
        self._answer: dict[str, object] | None = {
            "empty": False,
            "problemName": problem.name,
            "url": problem.url,
            "sourceCode": source,
            "languageId": _LANGUAGE_IDS[language],
        }
        self._lock = Lock()
        self._collected = Event()
        self._servers: list[_Server] = []

    def __enter__(self) -> "Offer":
        # "localhost" may be tried as IPv6 first, and Windows is slow to fall back.
        for host in ("127.0.0.1", "::1"):
            try:
                self._servers.append(_Server(host, self))
            except OSError as error:
                if not self._servers or error.errno == errno.EADDRINUSE:
                    for server in self._servers:
                        server.server_close()
                    raise PortBusy from error
        for server in self._servers:
            Thread(
                target=server.serve_forever, args=[_POLL_SECONDS], daemon=True
            ).start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._answer = None
        for server in self._servers:
            server.shutdown()
            server.server_close()

    def wait(self) -> None:
        """Until the file is collected, or the time is up."""
        deadline = time.monotonic() + SECONDS
        # In steps, since on Windows Ctrl-C can't interrupt a wait.
        while time.monotonic() < deadline and not self._collected.wait(_POLL_SECONDS):
            pass

    @property
    def was_collected(self) -> bool:
        """Final once the block has ended."""
        return self._collected.is_set()

    def serve(self, request: "_Handler") -> None:
        with self._lock:
            answer, self._answer = self._answer, None
            request.reply(200, answer or {"empty": True})
            if answer:
                self._collected.set()


class _Server(ThreadingTCPServer):
    daemon_threads = True
    block_on_close = False
    # On Windows, reuse would let a second program take a port that is in use.
    allow_reuse_address = os.name != "nt"

    def __init__(self, host: str, offer: Offer) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self.offer = offer
        super().__init__((host, PORT), _Handler)


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    timeout = 2

    def handle(self) -> None:
        with suppress(OSError):  # The caller hung up.
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """Stay quiet: the command says whether the file was collected."""

    def do_GET(self) -> None:
        if self.path == "/getSubmit" and self._is_from_the_extension():
            self.server.offer.serve(self)
        else:
            self.reply(403, {"empty": True})

    def _is_from_the_extension(self) -> bool:
        """A page can't send the header to another site without asking by OPTIONS,
        which is refused. One whose own name resolves to loopback shows it in Host."""
        senders = filter(None, map(self.headers.get, ("Origin", "Referer")))
        return (
            self.headers.get("cph-submit") == "true"
            and bool(_LOOPBACK.fullmatch(self.headers.get("Host", "")))
            and all(sender.startswith(_EXTENSIONS) for sender in senders)
        )

    def reply(self, status: int, answer: dict[str, object]) -> None:
        body = json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(body)
