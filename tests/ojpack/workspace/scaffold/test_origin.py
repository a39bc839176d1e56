import shutil
import subprocess

import pytest

from ojpack.errors import OjpackError
from ojpack.workspace.scaffold.origin import named_origin

COMMIT = "0123456789" * 4


@pytest.mark.parametrize(
    ("spec", "recorded"),
    [
        ("https://example.org/o", "git+https://example.org/o"),
        ("ojpack @ git+https://example.org/o.git", "git+https://example.org/o.git"),
        ("git@example.org:me/o.git", "git+ssh://git@example.org/me/o.git"),
        ("https://me:secret@example.org/o", "git+https://example.org/o"),
    ],
)
def test_spellings_of_a_pinned_git_url(spec, recorded):
    origin = named_origin(f"{spec}@{COMMIT}#subdirectory=x")
    assert origin.requirement == f"ojpack @ {recorded}@{COMMIT}#subdirectory=x"
    assert bool(origin.warning) == ("secret" in spec)


def test_a_wheel_s_url_is_kept():
    url = "https://example.org/ojpack-1-py3-none-any.whl"
    assert named_origin(url) == (f"ojpack @ {url}", {}, None)


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_branches_and_tags_are_pinned_to_their_commits(tmp_path):
    def git(*words):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        command = ["git", "-C", tmp_path, *identity, *words]
        return subprocess.check_output(command, text=True).strip()

    git("init", "-q")
    git("commit", "--allow-empty", "-m", "first")
    git("tag", "-a", "v1", "-m", "v1")
    git("branch", "old/one")
    git("commit", "--allow-empty", "-m", "second")
    url = f"git+{tmp_path.as_uri()}"
    for suffix, revision in [("", "HEAD"), ("@v1", "HEAD~"), ("@old/one", "HEAD~")]:
        pinned = f"ojpack @ {url}@{git('rev-parse', revision)}"
        assert named_origin(url + suffix).requirement == pinned
    with pytest.raises(OjpackError, match="no branch or tag 'v2'"):
        named_origin(f"{url}@v2")
    with pytest.raises(OjpackError, match="can't read the git repository"):
        named_origin(f"{url}/absent")


@pytest.mark.parametrize(
    "spec", ["", "ojpack", "ojpack==1", "a\nb", ".", "ojpack-1-py3-none-any.whl"]
)
def test_anything_else_is_refused(write_tree, monkeypatch, spec):
    monkeypatch.chdir(write_tree({"ojpack-1-py3-none-any.whl": "not a zip"}))
    with pytest.raises(OjpackError, match="Give --from a git URL"):
        named_origin(spec)
