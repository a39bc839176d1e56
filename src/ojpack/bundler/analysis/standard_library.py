"""Facts about the standard library that don't depend on the running Python.

They hold for CPython 3.8 to 3.14 and PyPy, on any system.
"""

import os
from functools import cache


@cache
def _table(name: str) -> str:
    path = os.path.join(os.path.dirname(__file__), "tables", f"{name}.txt")
    with open(path, encoding="utf-8") as file:
        return file.read()


def table_row(table: str, key: str) -> list[str] | None:
    """The words after `key` on its line. Searching costs less than parsing it all."""
    text = _table(table)
    start = text.find(f"\n{key} ")
    if start < 0:
        return None
    return text[start : text.index("\n", start + 1)].split()[1:]


STANDARD_MODULES = frozenset(table_row("names", "modules") or ())
# Built in or imported at start-up everywhere, so that no file can hide them.
BUILT_IN_MODULES = frozenset(table_row("names", "built_in") or ())
BUILTIN_NAMES = frozenset(table_row("names", "builtins") or ())


@cache
def star_names(module: str) -> frozenset[str] | None:
    """The names that `from module import *` may bind, or None if that is unknown."""
    names = table_row("stars", module)
    return None if names is None else frozenset(n.rstrip("?") for n in names)


@cache
def portable_star_names(module: str) -> frozenset[str]:
    """The names that `from module import *` binds on every version and system."""
    return frozenset(n for n in table_row("stars", module) or () if "?" not in n)
