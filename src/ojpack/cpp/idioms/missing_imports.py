"""An import inside `try` that fails on PyPy 3.11, so that its fallback runs."""

import ast
from copy import copy

from ojpack.analysis.library.standard_library import (
    STANDARD_MODULES,
    star_names,
    table_row,
)
from ojpack.analysis.names.import_sites import ImportSite, find_import_sites
from ojpack.analysis.names.index import Index
from ojpack.cpp.idioms.editing import keep_builtins, parsed, replace_by_several

_MINOR = 11


def fail_missing_imports(index: Index) -> None:
    """A package such as numba counts as not installed."""
    failed = set()
    for site in find_import_sites(index, "__main__"):
        statement = site.holder
        if (
            not isinstance(statement, ast.Import | ast.ImportFrom)
            or statement in failed
        ):
            continue
        if site.guarded and (error := _error(site)):
            failed.add(statement)
            raising, before = parsed(f"raise {error}", statement), copy(statement)
            at = [n is site.node for n in statement.names].index(True)
            before.names, statement.names = statement.names[:at], statement.names[at:]
            # The import stays below, since it decides the scope of its names.
            steps = [before, raising, statement]
            replace_by_several(index, statement, steps if at else steps[1:])
            keep_builtins(index, [raising])


def _error(site: ImportSite) -> str | None:
    module, name = site.target, site.attribute
    if site.top not in STANDARD_MODULES or _is_missing(site.top):
        return f"ModuleNotFoundError({f'No module named {site.top!r}'!r})"
    # The table has no names of Python 2, such as `izip`.
    is_unknown = module == "itertools" and name not in (star_names(module) or ())
    if name not in (None, "*") and (is_unknown or _is_missing(f"{module}.{name}")):
        message = f"cannot import name {name!r} from {module!r} (unknown location)"
        return f"ImportError({message!r})"
    return None


def _is_missing(dotted: str) -> bool:
    added, removed, _ = table_row("availability", dotted) or ("-", "-", "-")
    is_later = added != "-" and int(added) > _MINOR
    return is_later or (removed != "-" and int(removed) <= _MINOR)
