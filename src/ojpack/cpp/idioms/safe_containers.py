"""What ojlib's `SafeDict` and `SafeSet` inherit from `collections.abc`, written out."""

import ast

from ojpack.analysis.names.index import Index
from ojpack.cpp.idioms.editing import (
    define,
    keep_builtins,
    parsed,
    parsed_expression,
    replace,
    unused_name,
)
from ojpack.cpp.layout.classes import SET_MARK, STAND_IN_MARK

_SET = """
class {Set}:
    def {mark}(self): pass
    def {make}(self, items): return set(items)
    def _size_of(self, other):
        if not isinstance(other, {abc_set}):
            raise TypeError("comparison not supported between these types")
        return len(other)
    def isdisjoint(self, other): return not any(key in self for key in other)
    def __eq__(self, other):
        if not isinstance(other, {abc_set}):
            return False
        return len(self) == len(other) and self <= other
    def __le__(self, other):
        return len(self) <= self._size_of(other) and all(key in other for key in self)
    def __ge__(self, other):
        return len(self) >= self._size_of(other) and all(key in self for key in other)
    def __lt__(self, other): return len(self) < self._size_of(other) and self <= other
    def __gt__(self, other): return len(self) > self._size_of(other) and self >= other
    def __and__(self, other): return self.{make}([key for key in other if key in self])
    def __or__(self, other): return self.{make}([*self, *other])
    def __sub__(self, other):
        others = self.{make}(other)
        return self.{make}([key for key in self if key not in others])
    def __xor__(self, other):
        others = self.{make}(other)
        own = [key for key in self if key not in others]
        return self.{make}(own + [key for key in others if key not in self])
"""
_VIEW = """
class {name}({base}):
    def {mark}(self): pass
    def __init__(self, mapping): self._mapping = mapping
    def __len__(self): return len(self._mapping)
    def __repr__(self): return "{kind}View(" + repr(self._mapping) + ")"
    def __iter__(self): return {items}
    def __contains__(self, item): return {test}
"""
# The items of each view, and its test for `item`.
_VIEWS = {
    "Keys": ("iter(self._mapping)", "item in self._mapping"),
    "Values": ("iter(self._mapping._items.values())", "item in list(self)"),
    "Items": (
        "((key, self._mapping[key]) for key in self._mapping)",
        "self._mapping._has_item(item)",
    ),
}
_METHODS = {
    "SafeDict": """
class Methods:
    def {mark}(self): pass
    def keys(self): return {Keys}(self)
    def values(self): return {Values}(self)
    def items(self): return {Items}(self)
    def _has_item(self, item):
        key, value = item
        try:
            return self[key] == value
        except KeyError:
            return False
    def clear(self): self._items.clear()
    def update(self, items):
        for key, value in SafeDict(items).items():
            self[key] = value
""",
    "SafeSet": """
class Methods({Set}):
    def {make}(self, items): return SafeSet(items)
    def clear(self): self._keys.clear()
    def remove(self, key):
        if key not in self:
            raise KeyError(key)
        self.discard(key)
    def __ior__(self, other):
        for key in other:
            self.add(key)
        return self
    def __isub__(self, other):
        for key in list(other):
            self.discard(key)
        return self
    def __iand__(self, other): return self.__isub__(self - other)
    def __ixor__(self, other):
        for key in SafeSet(other):
            if key in self:
                self.discard(key)
            else:
                self.add(key)
        return self
""",
}


def write_out_inherited(index: Index) -> None:
    classes = [each for each in index.nodes(ast.ClassDef) if _is_safe(index, each)]
    if not classes:
        return
    names = {kind: unused_name(index, f"Safe{kind}View") for kind in _VIEWS}
    names |= {"Set": unused_name(index, "SetMethods"), "make": SET_MARK}
    names |= {"abc_set": unused_name(index, "AnySet"), "mark": STAND_IN_MARK}
    for class_ in classes:
        methods = parsed(_METHODS[class_.name].format(**names), class_)
        assert isinstance(methods, ast.ClassDef)
        class_.bases, class_.body = methods.bases, [*class_.body, *methods.body]
        keep_builtins(index, methods.body)
    for name in index.nodes(ast.Name):
        if name.id == "Mapping" and _is_in_safe_dict(index, name):
            replace(index, name, parsed_expression("(dict, SafeDict)", name))
    codes = [f"from collections.abc import Set as {names['abc_set']}"]
    codes.append(_SET.format(**names))
    for kind, (items, test) in _VIEWS.items():
        base = "" if kind == "Values" else names["Set"]
        parts = {"name": names[kind], "base": base, "items": items, "test": test}
        codes.append(_VIEW.format(kind=kind, mark=STAND_IN_MARK, **parts))
    define(index, codes, classes[0])


def _is_safe(index: Index, class_: ast.ClassDef) -> bool:
    bases = [index.qualified(base) or "" for base in class_.bases]
    is_mutable = any(base.startswith("collections.abc.Mutable") for base in bases)
    return class_.name in _METHODS and is_mutable and "._salt" in ast.unparse(class_)


def _is_in_safe_dict(index: Index, node: ast.AST) -> bool:
    classes = (n for n, _ in index.ancestors(node) if isinstance(n, ast.ClassDef))
    return any(class_.name in ("SafeDict", "SafeCounter") for class_ in classes)
