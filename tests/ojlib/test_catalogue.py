"""ojlib's public names: how they are imported, and what documents them."""

import doctest
import importlib
import inspect
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from tests.ojlib.catalogue import HELPERS

import ojlib

ROOT = Path(__file__).parents[2]
STARRED = "bisect collections decimal fractions functools heapq itertools math operator"


def test_the_generated_files_are_fresh():
    script = runpy.run_path(str(ROOT / "scripts" / "ojlib_catalogue.py"))
    files = script["generated_files"]()
    stale = [path for path, text in files.items() if path.read_text("utf-8") != text]
    assert stale == [], "run python scripts/ojlib_catalogue.py"
    page = files[ROOT / "docs" / "ojlib-catalogue.md"]
    assert "**`Binomials(limit, mod)`**" in page
    assert "**`sort_by_angle(points, center=(0, 0))`**" in page
    assert "  - `count_prefix(prefix)` How many words" in page
    assert "convex hull trick" in page and "DSU" in page


def test_every_helper_is_one_word_away():
    starred = {}
    exec("from ojlib.all import *", starred)
    del starred["__builtins__"]
    everything = {**HELPERS, "debug": sys.modules["ojlib.debug"].debug}
    assert starred == everything == {name: getattr(ojlib, name) for name in dir(ojlib)}
    with pytest.raises(ImportError, match="SegmentTre"):
        exec("from ojlib import SegmentTre")


def test_the_star_hides_no_standard_name_but_the_released_compress():
    modules = map(importlib.import_module, [*STARRED.split(), "random", "string"])
    standard = {name for module in modules for name in dir(module)}
    assert standard & set(HELPERS) == {"compress"}


def test_a_name_loads_only_its_own_module():
    code = (
        "import sys, ojlib.debug; from ojlib import z_array, debug; debug.__code__\n"
        "print(*sorted(name for name in sys.modules if name.startswith('ojlib.')))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert loaded == [
        f"ojlib.{name}" for name in ("debug", "homes", "strings", "strings.z_array")
    ]


def test_every_helper_states_its_cost_and_has_an_example():
    parser = doctest.DocTestParser()
    assert [
        name
        for name, helper in HELPERS.items()
        if not (re.search(r"\bO\(", helper.__doc__))
        or not parser.get_examples(helper.__doc__)
    ] == []


def test_the_keywords_in_a_docstring_are_real_parameters():
    known = {
        parameter
        for helper in HELPERS.values()
        for function in (helper, *vars(helper).values())
        if inspect.isfunction(function)
        for parameter in inspect.signature(function).parameters
    }
    assert [
        (name, keyword)
        for name, helper in HELPERS.items()
        for keyword in re.findall(r"`(\w+)=[^=]", helper.__doc__)
        if keyword not in known
    ] == []
