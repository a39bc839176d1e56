"""Run ojlib's doctests, and tests that need no pytest, on this Python.

Usage: python -m tests.ojlib.run_without_pytest [PACKAGE]

With a package's name it runs that folder's tests, and otherwise all the doctests. It
prints how many it ran.
"""

import doctest
import importlib
import pkgutil
import sys
from pathlib import Path

import ojlib


def run_tests(package):
    count = 0
    for path in sorted((Path(__file__).parent / package).glob("test_*.py")):
        if "import pytest" in path.read_text(encoding="utf-8"):
            continue
        module = importlib.import_module(f"tests.ojlib.{package}.{path.stem}")
        for name, test in vars(module).items():
            if name.startswith("test_") and test.__code__.co_argcount == 0:
                test()
                count += 1
    return count


def run_doctests():
    count = 0
    for found in pkgutil.walk_packages(ojlib.__path__, "ojlib."):
        results = doctest.testmod(importlib.import_module(found.name))
        if results.failed:
            sys.exit(f"A doctest of {found.name} failed.")
        count += results.attempted
    return count


if __name__ == "__main__":
    print(run_tests(sys.argv[1]) if sys.argv[1:] else run_doctests())
