import http.client
import json
import os
import signal
import socket
import subprocess
import sys

import psutil
import pytest

EXTENSION = {"Origin": "chrome-extension://abc"}


def problem(letter, size=1):
    return json.dumps(
        {
            "name": f"{letter}. Task",
            "group": "Codeforces - Round",
            "url": f"https://codeforces.com/contest/9100/problem/{letter}",
            "timeLimit": 2000,
            "memoryLimit": 256,
            "tests": [{"input": f"{letter}\n", "output": "ok\n"}],
            "batch": {"id": "one", "size": size},
        }
    )


class Listening:
    def __init__(self, process):
        self.process = process
        self.port = int(process.stdout.readline().rpartition(":")[2])

    def post(self, body, headers=EXTENSION):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request("POST", "/", body, headers)
            return connection.getresponse().status
        finally:
            connection.close()

    def next_made(self):
        """Wait for a problem's line, which is printed once its files are written."""
        return next(line for line in self.process.stdout if line.startswith("Made"))


@pytest.fixture
def listening(workspace):
    with subprocess.Popen(
        [sys.executable, "-m", "ojpack", "listen", "--port", "0"],
        cwd=workspace({}),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield Listening(process)
        finally:
            process.kill()


def test_a_problem_and_a_contest(listening, tmp_path):
    for body in (problem("A"), problem("B", size=2), problem("C", size=2)):
        assert listening.post(body) == 200
        assert json.loads(body)["name"] in listening.next_made()
    for name in ("codeforces_9100a", "codeforces_9100/b", "codeforces_9100/c"):
        sample = tmp_path / "solvers" / name / "tests" / "sample-1.in"
        assert sample.read_text() == f"{name[-1].upper()}\n"


def test_bad_requests_are_refused_and_survived(listening, tmp_path):
    for body, headers, status in [
        (problem("A"), {"Origin": "https://example.org"}, 403),
        (problem("A"), {"Origin": "null"}, 403),
        (problem("A"), {"Referer": "http://localhost/"}, 403),
        (b" " * (17 << 20), {}, 413),
        ("", {"Content-Length": "-1"}, 400),
        (None, {"Transfer-Encoding": "chunked"}, 411),
        ("{", {}, 400),
        (b"\xff\xfe\x00", {}, 400),
        ("[" * 100_000, {}, 400),
        ('{"name": 1, "tests": []}', {}, 400),
        ("7", {}, 400),
    ]:
        assert listening.post(body, headers) == status
    assert not (tmp_path / "solvers").exists()
    with socket.create_connection(("127.0.0.1", listening.port)) as stalled:
        stalled.sendall(b"POST / HTTP/1.1\r\nContent-Length: 99\r\n\r\n{")
        assert listening.post(problem("B"), {}) == 200
        assert "B. Task" in listening.next_made()


def test_a_problem_that_can_not_be_stored_does_not_stop_it(listening, write_tree):
    write_tree({"solvers/codeforces_9100a/problem.toml": "broken ="})
    listening.post(problem("A"))
    listening.post(problem("B"))
    assert "B. Task" in listening.next_made()


@pytest.mark.skipif(os.name == "nt", reason="Wine lists no process's sockets")
def test_it_binds_to_loopback_only(listening):
    parent = psutil.Process(listening.process.pid)
    family = [parent, *parent.children(recursive=True)]
    hosts = {c.laddr.ip for process in family for c in process.net_connections()}
    assert "127.0.0.1" in hosts
    assert hosts <= {"127.0.0.1", "::1"}


def test_a_busy_port(listening, ojpack):
    result = ojpack("listen", "--port", listening.port)
    assert result.returncode == 2
    assert f"port {listening.port} is already in use" in result.stderr


@pytest.mark.skipif(
    os.name == "nt" or signal.getsignal(signal.SIGINT) == signal.SIG_IGN,
    reason="Ctrl+C can't be sent to one process here",
)
def test_ctrl_c_stops_it_quietly(listening):
    listening.process.send_signal(signal.SIGINT)
    _, errors = listening.process.communicate(timeout=60)
    assert (listening.process.returncode, "Traceback" in errors) == (0, False)
