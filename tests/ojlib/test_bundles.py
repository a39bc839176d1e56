"""What a solver pays for ojlib once it is bundled."""

import ast
import doctest
import subprocess

import pytest
from tests.interpreters import CPYTHON_38
from tests.ojlib.catalogue import HELPERS, MODULES

from ojpack.bundler.options import BundleOptions
from ojpack.bundler.pipeline import bundle
from ojpack.workspace.problem import load_file

IMPORTS = {name: f"from {h.__module__} import {name}\n" for name, h in HELPERS.items()}
# The other public helpers that each one is built on.
BUILT_ON = {
    "GeneralLines": {"sorted_indices"},
    "SafeCounter": {"SafeDict"},
    "SortedSet": {"SortedList"},
    "bridges": {"two_edge_components"},
    "compress": {"sorted_indices"},
    "convex_hull": {"sorted_indices"},
    "divisors": {"prime_factors", "is_prime"},
    "find_all": {"prefix_function"},
    "last_true": {"first_true"},
    "minimum_spanning_tree": {"UnionFind", "sorted_indices"},
    "prime_factors": {"is_prime"},
    "smallest_factors": {"primes_below"},
    "suffix_array": {"compress", "sorted_indices"},
    "two_sat": {"strong_components"},
}


@pytest.fixture
def flatten(tmp_path):
    def flatten(source):
        path = tmp_path / "solver.py"
        path.write_text(source, encoding="utf-8")
        result = bundle(load_file(path), BundleOptions(form="flat"))
        assert [n for n in result.notices if n.kind != "detail"] == []
        return result.text

    return flatten


def run_alone(text, tmp_path):
    """The output on CPython 3.8 with no packages, checking that `typing` stays out."""
    path = tmp_path / "bundle.py"
    check = "\nimport sys\nassert 'typing' not in sys.modules\n"
    path.write_text(text + check, encoding="utf-8")
    result = subprocess.run(
        [CPYTHON_38, "-I", "-S", path], capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_importing_everything_and_using_nothing_costs_nothing(flatten):
    modules = "".join(f"import {module}\n" for module in MODULES)
    for imports in (modules, "".join(IMPORTS.values())):
        assert len(flatten(imports + "print(1)\n").encode()) < 600


@pytest.mark.parametrize("name", HELPERS)
def test_one_helper_brings_only_what_it_needs(name, flatten):
    tree = ast.parse(flatten(IMPORTS[name] + f"{name}(input())\n"))
    defined = {getattr(statement, "name", None) for statement in tree.body}
    assert defined & set(HELPERS) == {name} | BUILT_ON.get(name, set())
    read = {
        node.id
        for node in ast.walk(tree)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
    }
    assert defined - {None} <= read
    for statement in tree.body:
        if isinstance(statement, (ast.Import, ast.ImportFrom)):
            assert getattr(statement, "module", None) not in ("typing", "__future__")
            assert {alias.asname or alias.name for alias in statement.names} <= read


def test_every_example_works_in_one_flat_bundle_without_typing(flatten, tmp_path):
    source, expected = "import sys\n" + "".join(IMPORTS.values()), ""
    for helper in HELPERS.values():
        for example in doctest.DocTestParser().get_examples(helper.__doc__):
            if isinstance(ast.parse(example.source).body[-1], ast.Expr):
                source += f"sys.displayhook(({example.source.strip()}))\n"
            else:
                source += example.source
            expected += example.want
    assert run_alone(flatten(source), tmp_path) == expected
