"""Tells a call that Python rejects from one that the library's rows merely lack.

It tries the standard function on a sample of each type. None of the user's code runs.
"""

import builtins
import collections
import operator
from collections.abc import Mapping
from importlib import import_module
from typing import Any

from ojpack.analysis.values.types import (
    NEVER,
    Container,
    Function,
    Plain,
    Recursive,
    Standard,
    Tuple,
    Type,
)

_MODULES = ("operator", "math", "bisect", "heapq", "itertools", "collections")
_BUILTINS = (
    """abs all any bin chr divmod enumerate filter float int iter len list map max
    min next ord pow range reversed round set sorted sum tuple zip""".split()
)
_ORDERING = ("builtins.max", "builtins.min", "builtins.sorted")
_PLAIN = {
    "int": 1,
    "bool": True,
    "float": 1.5,
    "str": "1",
    "bytes": b"1",
    "range": range(2),
    "None": None,
}


class _NoSample(Exception):
    pass


def python_error(
    name: str, arguments: Mapping[int | str, Type], has_items: bool = True
) -> Exception | None:
    """The TypeError that Python raises for such a call, if any.

    Without `has_items`, each list or other container among the arguments is empty.
    """
    module, _, word = name.rpartition(".")
    try:
        # Whether an operator applies to a container doesn't depend on its items.
        is_whole = module != "operator" or word == "contains"
        # Only a tie between two `(cost, function)` compares their functions.
        is_whole &= module not in ("heapq", "bisect") and name not in _ORDERING
        samples = {
            key: _sample(each, is_whole and (has_items or isinstance(each, Tuple)))
            for key, each in arguments.items()
        }
    except (_NoSample, TypeError):
        return None
    positional = [value for key, value in samples.items() if isinstance(key, int)]
    keywords = {key: value for key, value in samples.items() if isinstance(key, str)}
    if module in _MODULES or (module == "builtins" and word in _BUILTINS):
        function = getattr(import_module(module), word, None)
    else:
        owner = getattr(builtins, module, None) or getattr(collections, module, None)
        function = getattr(owner, word, None)
    if module == "operator" and word.endswith("slice"):
        function, positional = operator.getitem, [positional[0], slice(0)]
    if word == "mod" and isinstance(positional[0], str | bytes):
        return None  # whether a format fails depends on its text
    try:
        if function:
            function(*positional, **keywords)
    except TypeError as error:
        return error
    except Exception:  # a fault of the sample, such as an index out of range
        return None
    return None


def lacks_attribute(type_: Type, name: str) -> bool:
    if not isinstance(type_, Plain | Container | Tuple):
        return False
    try:
        return not hasattr(_sample(type_, is_whole=False), name)
    except _NoSample:
        return False


def _sample(type_: Type, is_whole: bool = True) -> Any:
    """A union has none, since its members may behave differently."""
    match type_:
        case Plain(name) if name in _PLAIN:
            return _PLAIN[name]
        case Function() | Standard("builtins.str" | "builtins.int" | "builtins.float"):
            return lambda *_: 0
        case Recursive(container):
            return _sample(container, is_whole=False)
        case Container("defaultdict") if not is_whole:
            return collections.defaultdict()
        case Tuple(parts):
            return tuple(map(_sample, parts)) if is_whole else ()
        case Container(kind, parts) if kind in (
            "list",
            "tuple",
            "set",
            "deque",
            "dict",
        ):
            make = getattr(builtins, kind, collections.deque)
            if not is_whole or NEVER in parts:
                return make()
            item = [_sample(each) for each in parts]
            return make([item] if kind == "dict" else item)
    raise _NoSample
