"""Prints what the judge needs to know of the interpreter that runs this script.

The arguments are the packages to look for.
"""

import sys

del sys.path[0]


def main() -> None:
    import os
    from importlib.util import find_spec

    specs = {name: find_spec(name) for name in sys.argv[1:]}
    folders = [f for f in sys.path if f.endswith(("site-packages", "dist-packages"))]
    for spec in filter(None, specs.values()):
        places = spec.submodule_search_locations or [spec.origin or ""]
        folders += filter(None, map(os.path.dirname, places))
    executable = sys.executable
    if sys.platform == "win32":
        executable = getattr(sys, "_base_executable", executable)
    facts = {
        "executable": executable,
        "implementation": sys.implementation.name,
        "version": tuple(sys.version_info[:2]),
        "package_folders": folders,
        "missing": [name for name in specs if specs[name] is None],
    }
    print(ascii(facts))


if __name__ == "__main__":
    main()
