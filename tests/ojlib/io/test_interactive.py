import io
import subprocess
import sys

import pytest

from ojlib.io.interactive import ask


def test_a_question_arrives_before_the_reply_is_awaited():
    code = "from ojlib.io.interactive import ask; print(ask('?', 1, 2))"
    with subprocess.Popen(
        [sys.executable, "-E", "-c", code],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        assert process.stdout.readline() == "? 1 2\n"
        assert process.communicate("\n YES \n")[0] == "YES\n"


def test_a_judge_that_stopped_is_an_error(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("\n"))
    with pytest.raises(EOFError):
        ask("?")
