import os
import stat
import threading
from pathlib import Path

import pytest
from tests.miniature_problems import posix_only

from ojpack.workspace.files import decode_text, write_whole

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", ["", "1", "1 2\n", "#.#\n", "Ёж 1 2 3\n", "Ёж 1 2 3"])
def test_text_reads_the_same_however_it_was_saved(text, encoding):
    assert decode_text(text.replace("\n", "\r\n").encode(encoding)) == text


@posix_only
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_link_is_written_through(link, tmp_path):
    real, name = tmp_path / "real", tmp_path / "name"
    real.write_text("old")
    link(real, name)
    write_whole(name, "new")
    assert real.read_text() == "new" and name.samefile(real)


@posix_only
def test_a_link_to_nothing_gets_its_file(tmp_path):
    (tmp_path / "name").symlink_to("real")
    write_whole(tmp_path / "name", "new")
    assert (tmp_path / "real").read_text() == "new"


@posix_only
def test_a_pipe_is_written_through(tmp_path):
    pipe, got = tmp_path / "pipe", []
    os.mkfifo(pipe)
    reader = threading.Thread(target=lambda: got.append(pipe.read_text()), daemon=True)
    reader.start()
    write_whole(pipe, "new")
    reader.join(60)
    assert got == ["new"] and pipe.is_fifo()


@posix_only
def test_a_device_is_written_through():
    import tty

    ours, theirs = os.openpty()
    tty.setraw(theirs)
    write_whole(Path(os.ttyname(theirs)), "new")
    assert os.read(ours, 9) == b"new"
    os.close(ours)
    os.close(theirs)


@posix_only
def test_a_replaced_file_keeps_its_mode_and_leaves_no_litter(tmp_path):
    path = tmp_path / "file"
    path.touch(0o700)
    write_whole(path, "new")
    assert stat.S_IMODE(path.stat().st_mode) == 0o700
    assert os.listdir(tmp_path) == ["file"]
