"""A zip or a folder of tests, under the names that judges' archives use."""

import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from lzma import LZMAError
from pathlib import Path
from typing import IO, NamedTuple

from ojpack.errors import OjpackError
from ojpack.importers.statement import Sample, Statement
from ojpack.workspace.files import decode_text, read_bytes
from ojpack.workspace.pairing import Key, is_data, role_and_key

MOST_FILES = 10_000
TOTAL_SIZE_LIMIT = 256 << 20


class _File(NamedTuple):
    path: str
    size: int
    read: Callable[[], bytes]


def read_zip(source: Path | IO[bytes]) -> Statement:
    try:
        with zipfile.ZipFile(source) as archive:
            return _read_tests(
                _File(entry.filename, entry.file_size, partial(archive.read, entry))
                for entry in archive.infolist()
                if not entry.is_dir()
            )
    except (
        zipfile.BadZipFile,
        zlib.error,
        LZMAError,
        EOFError,
        OSError,
        RuntimeError,
        ValueError,
    ) as error:
        raise OjpackError(
            "the zip is damaged, encrypted or packed in an unknown way",
            "Download it again, or unpack it and import the folder.",
        ) from error


def read_folder(top: Path) -> Statement:
    def files() -> Iterator[_File]:
        for folder, children, names in os.walk(top):
            children[:] = [name for name in children if not name.startswith(".")]
            for path in (Path(folder, name) for name in names):
                if path.is_file():
                    name = path.relative_to(top).as_posix()
                    yield _File(name, path.stat().st_size, partial(read_bytes, path))

    return _read_tests(files())


def _read_tests(found: Iterator[_File]) -> Statement:
    files = list(islice(found, MOST_FILES + 1))
    inputs, outputs = _sort_by_role(files)
    size = sum(file.size for file in (*inputs.values(), *outputs.values()))
    if len(files) > MOST_FILES or size > TOTAL_SIZE_LIMIT:
        raise OjpackError(
            f"it has more than {MOST_FILES:,} files or {TOTAL_SIZE_LIMIT >> 20} MiB",
            "Import a zip or a folder with the tests of one problem.",
        )
    if not inputs:
        raise OjpackError(
            "found no tests in it",
            "Name them like 1.in and 1.out, input1.txt and output1.txt, or 1 and 1.a.",
        )
    shared = len(os.path.commonprefix([key[:-1] for key in inputs]))
    samples = tuple(
        Sample(
            _text(inputs[key]),
            _text(outputs[key]) if key in outputs else None,
            "-".join(filter(None, key[shared:])) or "test",
        )
        for key in sorted(inputs)
    )
    notes = [
        f"{len(lone)} {what}, such as {lone[0].path}."
        for what, lone in (
            ("of the inputs came with no answer", _unmatched(inputs, outputs)),
            ("of the answers had no input to go with", _unmatched(outputs, inputs)),
        )
        if lone
    ]
    return Statement(samples, notes=tuple(notes))


_ByTest = dict[Key, _File]


def _sort_by_role(files: list[_File]) -> tuple[_ByTest, _ByTest]:
    """Inputs and answers, each by its path less the words that give its role."""
    inputs: _ByTest = {}
    outputs: _ByTest = {}
    unmarked: _ByTest = {}
    for file in sorted(files, key=lambda file: file.path):
        path = file.path.replace("\\", "/").lower()
        if not is_data(path):
            continue
        role, key = role_and_key(path)
        group = unmarked if role is None else inputs if role["input"] else outputs
        group.setdefault(key, file)
    # Polygon's inputs have no mark: "01" goes with "01.a".
    return {k: f for k, f in unmarked.items() if k in outputs} | inputs, outputs


def _unmatched(these: _ByTest, those: _ByTest) -> list[_File]:
    return [file for key, file in these.items() if key not in those]


def _text(file: _File) -> str:
    data = file.read()
    try:
        return decode_text(data)
    except UnicodeDecodeError:
        # In an unknown encoding, the bytes themselves are the test.
        return data.replace(b"\r\n", b"\n").decode(errors="surrogateescape")
