import zipfile

import pytest

from ojpack.errors import OjpackError
from ojpack.importers import archives
from ojpack.importers.sources import read_source


@pytest.fixture(params=["zip", "folder"])
def read(request, tmp_path, write_tree):
    def read(files):
        if request.param == "folder":
            write_tree({f"data/{name}": text for name, text in files.items()})
        else:
            with zipfile.ZipFile(tmp_path / "data", "w") as archive:
                for name, text in files.items():
                    archive.writestr(name, text)
        return read_source(str(tmp_path / "data"))[0]

    return read


@pytest.mark.parametrize(
    ("given", "answer", "name"),
    [
        ("1.in", "1.out", "1"),
        ("set/data/Big.IN", "set/data/Big.ans", "big"),
        ("01", "01.a", "01"),
        ("input7.txt", "output7.txt", "7"),
        ("input.txt", "output.txt", "test"),
        ("input/input00.txt", "output/output00.txt", "00"),
        ("in/max_in_row.txt", "out/max_in_row.txt", "max_in_row"),
        ("in/all_out.in", "out/all_out.out", "all_out"),
        ("sum.in.2", "sum.out.2", "sum.2"),
        ("case1_input.txt", "case1_expected.txt", "case1"),
    ],
)
def test_layouts(read, given, answer, name):
    litter = {"README.md": "", "__MACOSX/._1.in": "", "gen_input.py": ""}
    statement = read({given: " 1 \r\n", answer: "2".encode("utf-16"), **litter})
    assert statement.samples == ((" 1 \n", "2", name),)
    assert not statement.notes


def test_folders_tell_tests_apart_and_lone_files_are_noted(read):
    names = ["d/sample/1.in", "d/sample/1.ans", "d/secret/1.in", "d/secret/2.ans"]
    statement = read(dict.fromkeys(names, "x"))
    assert statement.samples == (("x", "x", "sample-1"), ("x", None, "secret-1"))
    assert [note.split()[-1] for note in statement.notes] == [
        f"{n}." for n in names[2:]
    ]


def test_no_tests_is_an_error(read):
    with pytest.raises(OjpackError, match="found no tests"):
        read({"notes.txt": "x"})


@pytest.mark.parametrize("limit", ["MOST_FILES", "TOTAL_SIZE_LIMIT"])
def test_limits(read, monkeypatch, limit):
    monkeypatch.setattr(archives, limit, 1)
    with pytest.raises(OjpackError, match="more than"):
        read({"1.in": "1", "1.out": "2"})
