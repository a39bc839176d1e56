"""`ojpack submit` with a stand-in for the extension, on a free port of loopback."""

import json
import socket
import sys
import webbrowser
from http.client import HTTPConnection

import pyperclip
import pytest
from tests.in_process import ojpack_in_process  # noqa: F401
from tests.interpreters import PYPY
from tests.miniature_problems import ADD, cph_file, problem

from ojpack.submitting import extension

URL = "https://codeforces.com/contest/1925/problem/A"
FORM = "https://codeforces.com/contest/1925/submit/A"
ON_CODEFORCES = {"judge": "codeforces", "url": URL, "memory_limit": 256}
EXTENSION = {"cph-submit": "true"}
needs_pypy = pytest.mark.skipif("pypy" not in PYPY, reason="needs PyPy")


class Desktop:
    """The clipboard, the browser, and the extension in it."""

    def __init__(self):
        self.clipboard, self.opened, self.answers = "", [], []
        # The method and the headers of what is asked while the offer stands.
        self.requests = [("GET", EXTENSION)]

    def ask(self, method, headers):
        connection = HTTPConnection("127.0.0.1", extension.PORT, timeout=30)
        try:
            connection.request(method, "/getSubmit", headers=headers)
            response = connection.getresponse()
            assert response.getheader("Access-Control-Allow-Origin") is None
            return response.status, response.read().decode()
        finally:
            connection.close()

    @property
    def submitted(self):
        bodies = (json.loads(body) for status, body in self.answers if status == 200)
        return [body for body in bodies if not body["empty"]]


@pytest.fixture(autouse=True)
def desktop(monkeypatch):
    desktop, wait = Desktop(), extension.Offer.wait

    def ask_and_wait(offer):
        desktop.answers += [desktop.ask(*request) for request in desktop.requests]
        wait(offer)

    with socket.create_server(("127.0.0.1", 0)) as free:
        monkeypatch.setattr(extension, "PORT", free.getsockname()[1])
    monkeypatch.setattr(extension, "SECONDS", 0.1)
    monkeypatch.setattr(extension.Offer, "wait", ask_and_wait)
    monkeypatch.setattr(webbrowser, "open", lambda url: not desktop.opened.append(url))
    monkeypatch.setattr(pyperclip, "copy", lambda t: setattr(desktop, "clipboard", t))
    monkeypatch.setattr(pyperclip, "paste", lambda: desktop.clipboard)
    return desktop


def test_the_extension_gets_the_file_once(workspace, ojpack, desktop):
    root = workspace(problem("a", **ON_CODEFORCES))
    desktop.requests *= 2
    result = ojpack("submit", "a")
    bundle = (root / "build/a.py").read_text()
    assert desktop.submitted == [
        {
            "empty": False,
            "problemName": "1925A",
            "url": URL,
            "sourceCode": bundle,
            "languageId": 31,
        }
    ]
    assert result.returncode == 0 and "CPH Submit took 1925A" in result.stdout
    assert (desktop.clipboard, desktop.opened) == (bundle, [])
    assert (root / "solvers/a/submitted/solution-1.py").read_text() == bundle
    with pytest.raises(ConnectionRefusedError):
        desktop.ask("GET", EXTENSION)


def test_a_web_page_gets_nothing_and_spoils_nothing(workspace, ojpack, desktop):
    workspace(problem("a", **ON_CODEFORCES))
    desktop.requests = [
        ("GET", {}),
        ("OPTIONS", {"Access-Control-Request-Headers": "cph-submit"}),
        ("POST", EXTENSION),
        ("GET", EXTENSION | {"Origin": "https://page.example"}),
        ("GET", EXTENSION | {"Origin": "null"}),
        ("GET", EXTENSION | {"Referer": "http://localhost:8000/"}),
        ("GET", EXTENSION | {"Host": "localhost.page.example:27121"}),
        ("GET", EXTENSION | {"Origin": "moz-extension://id", "Host": "localhost"}),
    ]
    ojpack("submit")
    *refused, (_, served) = desktop.answers
    assert all(status >= 400 and "print" not in body for status, body in refused)
    assert "print(a + b)" in served


@needs_pypy
def test_a_loose_file_in_a_cph_folder_goes_as_pypy(write_tree, ojpack, desktop):
    write_tree({"a.py": ADD, **cph_file("a.py", [("1 2", "3")])})
    assert ojpack("submit", "a.py", "--python", PYPY).returncode == 0
    [sent] = desktop.submitted
    assert (sent["problemName"], sent["languageId"]) == ("1925A", 70)


def test_another_python_than_the_target_is_not_sent(workspace, ojpack, desktop):
    workspace(problem("a", python="pypy", **ON_CODEFORCES))
    shown = ojpack("submit", "--python", sys.executable).stdout
    assert (desktop.answers, desktop.opened) == ([], [FORM])
    assert "not on your target" in shown


def test_a_failure_goes_nowhere(workspace, ojpack, desktop):
    root = workspace(problem("a", "print('3.0')\n", **ON_CODEFORCES))
    assert ojpack("submit").returncode == 1
    assert (desktop.answers, desktop.opened, desktop.clipboard) == ([], [], "")
    assert not (root / "solvers/a/submitted").exists()
    assert ojpack("submit", "--tolerance", "1e-6").returncode == 0
    assert len(desktop.submitted) == 1


def test_when_nobody_collects_it_the_page_opens(workspace, ojpack, desktop):
    workspace(problem("a", **ON_CODEFORCES))
    desktop.requests = []
    result = ojpack("submit")
    assert result.returncode == 0 and "Nobody collected it" in result.stdout
    assert desktop.opened == [FORM] and "print(a + b)" in desktop.clipboard


def test_with_a_busy_port_the_page_opens(workspace, ojpack, desktop):
    workspace(problem("a", **ON_CODEFORCES))
    with socket.create_server(("127.0.0.1", extension.PORT)):
        result = ojpack("submit")
    assert result.returncode == 0 and "is in use" in result.stdout
    assert (desktop.answers, desktop.opened) == ([], [FORM])


@pytest.mark.parametrize(
    "url, opened", [("https://judge.example/1", True), ("calc.exe", False)]
)
def test_another_judges_problem_is_never_offered(
    url, opened, workspace, ojpack, desktop
):
    workspace(problem("a", judge="codeforces", url=url))
    assert "choose Python 3" in ojpack("submit").stdout
    assert (desktop.answers, desktop.opened) == ([], [url] * opened)
