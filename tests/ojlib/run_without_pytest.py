"""Run ojlib's doctests, and those of its tests that need no pytest, on this Python."""

import doctest
import importlib
import pkgutil
import sys
from pathlib import Path

import ojlib


def main():
    count = 0
    for path in sorted(Path(__file__).parent.glob("*/test_*.py")):
        if "import pytest" in path.read_text(encoding="utf-8"):
            continue
        module = importlib.import_module(f"tests.ojlib.{path.parent.name}.{path.stem}")
        for name, test in vars(module).items():
            if name.startswith("test_") and test.__code__.co_argcount == 0:
                test()
                count += 1
    for found in pkgutil.walk_packages(ojlib.__path__, "ojlib."):
        results = doctest.testmod(importlib.import_module(found.name))
        if results.failed:
            sys.exit(f"A doctest of {found.name} failed.")
        count += results.attempted
    print(count)


if __name__ == "__main__":
    main()
