"""Members that Python gives a class by itself or by a decorator, written out."""

import ast
import re

from ojpack.analysis.names.index import Index
from ojpack.cpp.idioms.editing import (
    keep_builtins,
    parsed,
    replace_by_several,
    unused_name,
)

_CACHED = """
class Members:
    {has} = False
    @property
    def {name}(self):
        if not self.{has}:
            self.{name} = self.{compute}()
        return self.{kept}
    @{name}.setter
    def {name}(self, value): self.{kept}, self.{has} = value, True
"""
_BY_POSITION = """
def __iter__(self):
    position = 0
    while True:
        try:
            item = self[position]
        except (IndexError, StopIteration):
            return
        yield item
        position += 1
"""


def write_out_cached_properties(index: Index) -> None:
    """Python stores the value even in a frozen dataclass, where a setter can't."""
    if any(each.arg == "frozen" for each in index.nodes(ast.keyword)):
        return
    for number, method in enumerate(index.nodes(ast.FunctionDef)):
        decorators = list(map(index.qualified, method.decorator_list))
        is_method = isinstance(index.parents[method], ast.ClassDef)
        if is_method and decorators == ["functools.cached_property"]:
            names = {
                word: f"{word}_{method.name.strip('_')}_{number}"
                for word in ("has", "kept", "compute")
            }
            members = parsed(_CACHED.format(name=method.name, **names), method)
            assert isinstance(members, ast.ClassDef)
            method.name, method.decorator_list = names["compute"], []
            replace_by_several(index, method, [method, *members.body])
            keep_builtins(index, members.body)


def write_out_iteration(index: Index) -> None:
    """With no `__iter__`, Python takes `self[0]`, `self[1]`... until an IndexError."""
    classes = index.nodes(ast.ClassDef)
    if any(len(_bases(index, each)) > 1 for each in classes):
        return  # the new method could hide that of another base
    for class_ in classes:
        names = index.scopes.opened_by[class_].locals
        if "__getitem__" in names and "__iter__" not in names:
            if not _bases(index, class_):
                class_.body.append(parsed(_BY_POSITION, class_))
                keep_builtins(index, class_.body[-1:])


def write_out_replacing(index: Index) -> None:
    """`replace(state, x=1)` calls a new method, which each dataclass gets."""
    fields = {
        class_: _fields(class_)
        for class_ in index.nodes(ast.ClassDef)
        if any(_is_dataclass(index, each) for each in class_.decorator_list)
    }
    if any(_bases(index, each) or not names for each, names in fields.items()):
        return
    for number, call in enumerate(index.calls_of("dataclasses.replace")):
        changed = [each.arg or "**" for each in call.keywords]
        if len(call.args) != 1 or isinstance(call.args[0], ast.Starred):
            continue
        if not fields or {"**", "self"} & {*changed}:
            continue
        method = unused_name(index, f"replaced_{number}")
        head = f"def {method}({', '.join(['self', *changed])})"
        for class_, names in fields.items():
            kept = [f"{name}=self.{name}" for name in names if name not in changed]
            given = ", ".join([*kept, *(f"{name}={name}" for name in changed)])
            class_.body.append(parsed(f"{head}: return self.__class__({given})", call))
        callee = ast.Attribute(call.args.pop(), method, ast.Load())
        call.func = ast.copy_location(callee, call)


def _is_dataclass(index: Index, decorator: ast.expr) -> bool:
    function = decorator.func if isinstance(decorator, ast.Call) else decorator
    return index.qualified(function) == "dataclasses.dataclass"


def _fields(class_: ast.ClassDef) -> list[str]:
    """Empty, if the constructor may not take each annotated name."""
    fields = [each for each in class_.body if isinstance(each, ast.AnnAssign)]
    if any(re.search(r"ClassVar|InitVar|\binit=", ast.unparse(n)) for n in fields):
        return []
    return [ast.unparse(each.target) for each in fields]


def _bases(index: Index, class_: ast.ClassDef) -> list[ast.expr]:
    """Those that may have an `__iter__`."""
    named = (n.value if isinstance(n, ast.Subscript) else n for n in class_.bases)
    plain = ("builtins.object", "typing.Generic", "abc.ABC")
    return [each for each in named if index.qualified(each) not in plain]
