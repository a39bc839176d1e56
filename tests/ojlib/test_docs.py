import doctest
import re
from pathlib import Path

import pytest
from tests.ojlib.catalogue import HELPERS

DOCS = Path(__file__).parents[2] / "docs"
ROW = re.compile(r"^\| `from (\S+) import (\w+)` \| (.+) \| (.+) \|$", re.MULTILINE)
ROWS = ROW.findall((DOCS / "ojlib.md").read_text(encoding="utf-8"))


def costs(text):
    return re.findall(r"\bO\((?:[^()]|\([^()]*\))*\)", " ".join(text.split()))


def test_the_page_lists_every_helper_once():
    listed = sorted((module, name) for module, name, _, _ in ROWS)
    assert listed == sorted((h.__module__, name) for name, h in HELPERS.items())


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[1])
def test_a_row_agrees_with_the_helper(row):
    _, name, use, cost = row
    helper = HELPERS[name]
    assert costs(cost) and set(costs(cost)) == set(costs(helper.__doc__))
    assert doctest.DocTestParser().get_examples(helper.__doc__)
    if isinstance(helper, type):
        own = {method for method in vars(helper) if not method.startswith("_")}
        named = set(re.findall(r"`(\w+)\(", use)) - {name}
        assert named <= set(dir(helper))
        assert own <= named or hasattr(helper, "__abstractmethods__")


def test_every_helper_is_in_the_table_of_speeds():
    page = (DOCS / "ojlib-speed.md").read_text(encoding="utf-8")
    assert [name for name in HELPERS if f"`{name}`" not in page] == []
