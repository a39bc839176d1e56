"""Bundles to read. `REFRESH_SNAPSHOTS=1 pytest` rewrites them."""

import os
from pathlib import Path

import pytest
from tests.bundling import bundle_file

HERE = Path(__file__).parent
CASES = [
    "fixtures/commented",
    "fixtures/corpus/collide-classes-inherit",
    "fixtures/corpus/collide-functions",
    "fixtures/corpus/contest-thread-lazy-import",
    "fixtures/corpus/decorator-registry",
    "fixtures/corpus/dynamic-globals",
    "fixtures/corpus/fstring-renamed",
    "fixtures/corpus/future-annotations-in-helper",
    "fixtures/corpus/shadow-builtin-wraps-itself",
    "fixtures/corpus/star-override-order",
    "fixtures/corpus/star-stdlib-in-helper",
    "fixtures/corpus/state-from-import-snapshot",
]


@pytest.mark.parametrize("case", CASES)
def test_bundle_reads_as_its_snapshot(case):
    text = bundle_file(HERE / case / "main.py").text
    snapshot = HERE / "snapshots" / f"{Path(case).name}.py"
    if os.environ.get("REFRESH_SNAPSHOTS"):
        snapshot.write_bytes(text.encode())
    assert text == snapshot.read_text(encoding="utf-8")
