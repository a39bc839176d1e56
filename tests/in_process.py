"""The `ojpack` fixture without a new interpreter, for tests that run it often."""

from subprocess import CompletedProcess

import pytest
from click.testing import CliRunner

from ojpack.cli.main import cli


@pytest.fixture(name="ojpack")
def ojpack_in_process(tmp_path, monkeypatch):
    def run(*args, cwd=tmp_path):
        monkeypatch.chdir(cwd)
        words = list(map(str, args))
        result = CliRunner().invoke(cli, words, catch_exceptions=False)
        return CompletedProcess(words, result.exit_code, result.stdout, result.stderr)

    return run
