"""Print, as JSON, what the running interpreter's standard library holds.

It runs on every Python from 3.6 on. Its input is a JSON list of dotted names
that other interpreters have: some exist here too, although `dir` hides them.
"""

import json
import os
import pkgutil
import sys
import types
import warnings
from functools import reduce
from importlib import import_module

NOT_LIBRARY = ("test", "_test", "xx", "_xx", "_sysconfigdata", "__phello", "__hello")
NOT_LIBRARY += ("_ctypes_test", "__main__", "sitecustomize", "lib_pypy", "config-")
# On CPython these are third-party packages.
SHIPPED_BY_PYPY = {"cffi", "greenlet", "hpy"}
# Importing these opens a window or a browser, or prints.
PROGRAMS = {"antigravity", "this", "idlelib", "turtledemo", "lib2to3", "_pyrepl"}
# The modules whose classes' methods are listed too.
WITH_METHODS = {"array", "builtins", "collections", "datetime", "decimal", "fractions"}
WITH_METHODS |= {"mmap", "pathlib", "queue", "random", "re", "statistics"}


def installed_modules():
    folders = [p for p in sys.path if p.startswith(sys.base_prefix)]
    names = {module[1] for module in pkgutil.iter_modules(folders)}
    names.update(sys.builtin_module_names, getattr(sys, "stdlib_module_names", ()))
    names = {n for n in names if n.isidentifier() and not n.startswith(NOT_LIBRARY)}
    return {n for n in names - SHIPPED_BY_PYPY if not n.endswith("_build")}


def import_all(names):
    """The modules of `names` that can be imported, with their public submodules."""
    modules = {}
    for name in sorted(names):
        try:
            module = modules[name] = import_module(name)
        except Exception:
            continue
        if name != "encodings":
            inner = [
                m[1] for m in pkgutil.iter_modules(vars(module).get("__path__", []))
            ]
            inner = [n for n in inner if not n.startswith(("_", "test"))]
            modules.update(import_all(name + "." + n for n in inner))
    return modules


def star_names(module):
    public = [name for name in vars(module) if not name.startswith("_")]
    return list(getattr(module, "__all__", public))


def members(name, module):
    for member in star_names(module):
        value = getattr(module, member, None)
        if not isinstance(value, types.ModuleType):
            yield name + "." + member
        is_error = isinstance(value, type) and issubclass(value, BaseException)
        if name in WITH_METHODS and isinstance(value, type) and not is_error:
            for method in dir(value):
                if not method.startswith("_"):
                    yield ".".join((name, member, method))


def exists(dotted, modules):
    parts = dotted.split(".")
    for size in range(len(parts) - 1, 0, -1):
        module = modules.get(".".join(parts[:size]))
        if module is not None:
            try:
                reduce(getattr, parts[size:], module)
            except Exception:
                return False
            return True
    return False


def main():
    import site

    # The probe runs without site-packages, but scripts have `exit` and `help`.
    site.setquit(), site.setcopyright(), site.sethelper()
    warnings.simplefilter("ignore")
    asked = json.load(sys.stdin)
    installed = installed_modules()
    modules = import_all(installed - PROGRAMS)
    modules["os.path"] = os.path
    public = {n: m for n, m in modules.items() if not n.startswith("_")}
    names = {dotted for n, m in public.items() for dotted in members(n, m)}
    names.update(public, (name for name in asked if exists(name, public)))
    report = {
        "installed": sorted(installed),
        "built_in": sys.builtin_module_names,
        "builtins": dir(modules["builtins"]),
        "stars": {name: star_names(module) for name, module in modules.items()},
        "names": sorted(names),
    }
    json.dump(report, sys.stdout)


if __name__ == "__main__":
    main()
