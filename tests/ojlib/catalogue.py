"""ojlib's modules and public helpers, as the package itself has them."""

import importlib
import pkgutil

import ojlib

# What helpers share among themselves; not for solvers.
INNER_MODULES = {
    "ojlib.numbers.packing",
    "ojlib.numbers.transform",
    "ojlib.running.salting",
    "ojlib.strings.symbols",
    "ojlib.structures.tree_layout",
}
INNER_NAMES = {"start_search"}

MODULES = [
    found.name
    for found in pkgutil.walk_packages(ojlib.__path__, "ojlib.")
    if not found.ispkg and found.name.count(".") == 2
]
HELPERS = {
    name: helper
    for module in MODULES
    if module not in INNER_MODULES
    for name, helper in vars(importlib.import_module(module)).items()
    if getattr(helper, "__module__", None) == module
    and hasattr(helper, "__qualname__")
    and not name.startswith("_")
    and name not in INNER_NAMES
}
