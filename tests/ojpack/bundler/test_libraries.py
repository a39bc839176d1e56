"""Real libraries, and installed packages in general."""

import pytest
from tests.bundling import bundle_file, run_alone

from ojpack.errors import OjpackError

# The solver, its output, its most bytes when compact, and what the header must say.
SOLVERS = {
    "sortedcontainers": (
        "from sortedcontainers import SortedList\n"
        "s = SortedList([3, 1, 2])\ns.add(0)\nprint(s, s.bisect_left(2), s < [5])\n",
        "SortedList([0, 1, 2, 3]) 2 True\n",
        28_000,
        ["sortedcontainers 2.4.0 (Apache 2.0)", "Copyright 2014-2019 Grant Jenks"],
    ),
    "more-itertools": (
        "from more_itertools import chunked, distinct_permutations\n"
        "print(list(chunked('abc', 2)), list(distinct_permutations([1, 1, 2])))\n",
        "[['a', 'b'], ['c']] [(1, 1, 2), (1, 2, 1), (2, 1, 1)]\n",
        8_000,
        ["more-itertools 11.2.1 (MIT)", "Copyright (c) 2012 Erik Rose"],
    ),
    "ac-library-python": (
        "from atcoder.dsu import DSU\nfrom atcoder.segtree import SegTree\n"
        "d = DSU(3)\nd.merge(0, 1)\n"
        "print(d.groups(), SegTree(max, 0, [1, 5, 2]).prod(0, 2))\n",
        "[[0, 1], [2]] 5\n",
        3_000,
        ["ac-library-python 0.1.0 (CC0)"],
    ),
    "pyrival": (
        "from pyrival.data_structures.FenwickTree import FenwickTree\n"
        "from pyrival.algebra.sieve import prime_list\n"
        "print(FenwickTree([1, 2, 3]).query(2), prime_list(12))\n",
        "3 [2, 3, 5, 7, 11]\n",
        1_600,
        ["PyRival 0.2.0 (Apache Software License)"],
    ),
}
SITE = "env/lib/python3.9/site-packages"


@pytest.mark.parametrize("compact", [False, True])
@pytest.mark.parametrize("library", SOLVERS)
def test_a_real_library_is_flat_right_small_and_credited(write_tree, library, compact):
    solver, output, most, credits = SOLVERS[library]
    made = bundle_file(write_tree({"main.py": solver}) / "main.py", compact=compact)
    assert (made.form, made.notices) == ("flat", ())
    assert run_alone(made.text) == output
    assert all(credit in made.text for credit in credits)
    assert "WITHOUT WARRANT" not in made.text.upper()
    assert not compact or len(made.text.encode()) <= most


def test_compact_is_applied_when_that_makes_it_fit(write_tree):
    solver = SOLVERS["sortedcontainers"][0] + "print(len(vars(SortedList)))\n"
    main = write_tree({"main.py": solver}) / "main.py"
    made = bundle_file(main, judge="codeforces")
    assert len(bundle_file(main).text) > 65_536 > len(made.text)
    assert [notice.text for notice in made.notices if notice.kind == "note"] == [
        "used --compact, so that the bundle fits Codeforces"
    ]


def installed(name, files, metadata=""):
    info = f"{name}-1.5.dist-info"
    files = {**files, f"{info}/METADATA": f"Name: {name}\nVersion: 1.5\n{metadata}"}
    record = "".join(f"{path},,\n" for path in files)
    return {f"{SITE}/{k}": v for k, v in {**files, f"{info}/RECORD": record}.items()}


@pytest.fixture
def with_environment(write_tree, tmp_path, monkeypatch):
    monkeypatch.setenv("VIRTUAL_ENV", str(tmp_path / "env"))
    return lambda files: write_tree(files) / "main.py"


@pytest.mark.parametrize("form", ["flat", "embedded"])
def test_the_licence_is_named_and_its_text_left_out(with_environment, form):
    source = (
        "# Copyright 2020 The Lib Authors\n# Permission is hereby granted.\nX = 1\n"
    )
    library = installed("lib", {"lib.py": source}, "License: MIT\n")
    main = with_environment({**library, "main.py": "import lib\nprint(lib.X)\n"})
    text = bundle_file(main, form=form).text
    assert (
        "# Includes code from lib 1.5 (MIT)\n# Copyright 2020 The Lib Authors\n" in text
    )
    assert "Permission" not in text
    assert run_alone(text) == "1\n"


def test_an_editable_install_is_found(with_environment, tmp_path):
    files = {f"{SITE}/mine.pth": f"{tmp_path / 'code'}\n", "code/mine.py": "X = 2\n"}
    main = with_environment({**files, "main.py": "from mine import X\nprint(X)\n"})
    assert run_alone(bundle_file(main).text) == "2\n"


def test_a_compiled_package_is_refused_by_name(with_environment):
    library = installed("fast", {"fast/__init__.py": "", "fast/core.abi3.so": ""})
    main = with_environment({**library, "main.py": "\nimport fast.sub\n"})
    with pytest.raises(OjpackError, match=r"main.py:2: 'fast' is compiled") as refusal:
        bundle_file(main)
    assert "`provided`" in refusal.value.remedy


def test_a_missing_accelerator_takes_its_fallback(with_environment):
    source = "try:\n    from ._c import f\nexcept ImportError:\n    f = abs\n"
    library = installed("lib", {"lib/__init__.py": source})
    main = with_environment({**library, "main.py": "import lib\nprint(lib.f(-3))\n"})
    assert run_alone(bundle_file(main, form="flat").text) == "3\n"


@pytest.mark.parametrize("required", [False, True])
def test_a_librarys_function_brings_only_what_it_requires(with_environment, required):
    source = "def draw():\n    import plots\n    return plots.NAME\n"
    needs = "Requires-Dist: plots" + ("\n" if required else '; extra == "draw"\n')
    main = with_environment(
        {
            **installed("lib", {"lib.py": source}, needs),
            **installed("plots", {"plots.py": "NAME = 'a plot'\n"}),
            "main.py": "from lib import draw\nprint(draw)\n",
        }
    )
    made = bundle_file(main)
    assert ("a plot" in made.text) == required
    assert any("is an extra of lib" in n.text for n in made.notices) != required


def test_compact_keeps_copyrights_read_docstrings_and_the_solution(write_tree):
    helper = (
        '# Copyright 2020 Me\n\n# Gone.\ndef f():\n    """Doc."""\n    return "#"\n'
    )
    folder = write_tree(
        {
            "helper.py": helper,
            "quiet.py": "from helper import f\nprint(f())  # Mine.\n",
            "reads.py": "from helper import f\nprint(f.__doc__)\n",
        }
    )
    quiet = bundle_file(folder / "quiet.py", compact=True).text
    shown = [text in quiet for text in ("Copyright 2020", "Mine.", "Gone.", "Doc.")]
    assert shown == [True, True, False, False]
    assert run_alone(quiet) == "#\n"
    assert run_alone(bundle_file(folder / "reads.py", compact=True).text) == "Doc.\n"
