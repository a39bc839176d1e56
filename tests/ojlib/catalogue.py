"""ojlib's modules and public helpers, as the package itself has them."""

import importlib
import pkgutil

import ojlib

MODULES = [
    found.name
    for found in pkgutil.walk_packages(ojlib.__path__, "ojlib.")
    if not found.ispkg and found.name.count(".") == 2
]
HELPERS = {
    name: getattr(module, name)
    for module in map(importlib.import_module, MODULES)
    for name in getattr(module, "__all__", ())
}
