"""Members that Python gives a class by itself or by a decorator, written out."""

import ast

from ojpack.analysis.names.index import Index
from ojpack.cpp.idioms.editing import keep_builtins, parsed, replace_by_several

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


def _bases(index: Index, class_: ast.ClassDef) -> list[ast.expr]:
    """Those that may have an `__iter__`."""
    named = (n.value if isinstance(n, ast.Subscript) else n for n in class_.bases)
    plain = ("builtins.object", "typing.Generic", "abc.ABC")
    return [each for each in named if index.qualified(each) not in plain]
