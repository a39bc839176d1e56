"""Where a salted `int` would show: Python's dict misses it under the plain number."""

import ast
from collections.abc import Iterator

from ojpack.analysis.values.typed_program import Copy, TypedProgram
from ojpack.analysis.values.types import (
    Container,
    Instance,
    Standard,
    Type,
    members,
)
from ojpack.cpp.layout.kinds import DICTS, NUMBERS, joined, types_within
from ojpack.cpp.layout.variables import own_nodes
from ojpack.cpp.refusal import Obstacle

_HASHED = (*DICTS, "set", "frozenset", "keys", "items")


def salt_obstacle(program: TypedProgram, salted: list[ast.ClassDef]) -> Obstacle | None:
    """`program` still has the `salted` classes."""

    def is_salted(type_: Type) -> bool:
        return isinstance(type_, Instance) and type_.definition in salted

    def is_mixed(key: Type) -> bool:
        numbers = {
            each.definition if isinstance(each, Instance) else None
            for each in members(key)
            if each in NUMBERS or is_salted(each)
        }
        return len(numbers) > 1

    for copy in program.copies:
        for node in own_nodes(copy):
            if any(map(is_mixed, types_within(joined(_keys_at(copy, node))))):
                return Obstacle(
                    "this dict or set gets both salted and plain integers as keys",
                    "Wrap every key or none. The C++ salts each hash by itself.",
                    node,
                )
            match node:
                case ast.Call(function, [given]) if copy.type_of(function) == Standard(
                    "builtins.hash"
                ) and any(map(is_salted, types_within(copy.type_of(given)))):
                    return Obstacle(
                        "the C++ has no `hash` of a salted integer",
                        "Compute the salted number in a function.",
                        node,
                    )
    return None


def _keys_at(copy: Copy, node: ast.AST) -> Iterator[Type]:
    """The types of the keys that meet in this expression."""
    match node:
        case ast.Compare(left, _, others):
            parts = [left, *others]
        case ast.BinOp(left, _, right) | ast.AugAssign(left, _, right):
            parts = [left, right]
        case ast.Call(ast.Attribute(owner), given):
            parts = [node, owner, *given]
        case ast.expr():
            parts = [node]
        case _:
            return
    types = [each for part in parts for each in members(copy.type_of(part))]
    containers = [each for each in types if isinstance(each, Container)]
    if any(each.kind in _HASHED for each in containers):
        # `keys.isdisjoint(items)` hashes the items of a list too.
        yield from (
            each.parts[0]
            for each in containers
            if each.kind in _HASHED or _takes_iterable(node)
        )


def _takes_iterable(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Attribute(_, name)):
            return name.startswith(("is", "difference", "intersection"))
    return isinstance(node, ast.BinOp)
