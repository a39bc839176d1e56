"""An instance with `__index__`, where Python takes it for an int."""

import ast
from collections.abc import Mapping

from ojpack.analysis.values.types import Instance, Recursive, Standard
from ojpack.cpp.code.values import Value, of_parts
from ojpack.cpp.layout.kinds import DICTS, kind_of
from ojpack.cpp.library.matching import Key
from ojpack.cpp.lowering.state.body import Body

MATH_OF_INTS = ("comb", "factorial", "gcd", "isqrt", "lcm", "perm")
_ALL = slice(None)
# The arguments that each function converts. Arithmetic, such as `1 << x`, takes none.
_CONVERTED = {
    **{f"builtins.{n}": _ALL for n in "bin chr float hex int oct range".split()},
    **{f"math.{n}": _ALL for n in MATH_OF_INTS},
    **{f"operator.{n}item": slice(1, 2) for n in ("get", "set", "del")},
    **{f"operator.{n}slice": slice(1, 4) for n in ("get", "set", "del")},
    **{name: slice(1, 2) for name in ("list.pop", "list.insert")},
}


def with_indexes(
    body: Body, name: str, arguments: Mapping[Key, Value], node: ast.AST
) -> dict[Key, Value] | None:
    """The arguments after each `__index__` has run, or None if none runs."""
    keys = [
        key
        for key in list(arguments)[_CONVERTED.get(name, slice(0))]
        if isinstance(type_ := arguments[key].type, Instance)
        and body.program.classes.defines(type_.definition, "__index__")
    ]
    if not keys or 0 not in arguments:
        return None
    owner = arguments[0].type
    if kind_of(owner.container if isinstance(owner, Recursive) else owner) in DICTS:
        return None
    held = {key: body.held(value) for key, value in arguments.items()}
    for key in keys:
        index = body.call(of_parts(Standard("operator.index")), [held[key]], node)
        held[key] = body.held(index, "index")
    return held
