"""Iterating, testing, comparing, hashing and printing, which any type may define."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ojpack.analysis.library.functions import records
from ojpack.analysis.values.engine.arguments import Arguments
from ojpack.analysis.values.engine.classes import Classes
from ojpack.analysis.values.heap import (
    BASE,
    ENTRIES,
    INT,
    ITEMS,
    ITERABLES,
    NOTHING,
    STR,
    Method,
    Object,
    Standard,
    Value,
    Values,
    by_kind,
    kind_of,
    objects_of,
    one,
    ordered,
    union,
)

# The special methods that each job may call on the objects inside a container.
EQUALITY = ("__eq__",)
HASHING = ("__hash__", "__eq__")
ORDERING = ("__lt__", "__gt__")
SHOWING = ("__format__", "__str__", "__repr__")
REPRESENTING = ("__repr__",)
_COMPARISONS = ("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__")
_ALWAYS_TRUE = ("function", "class", "iterator", "object", "partial")


class Protocols(Classes):
    @contextmanager
    def later(self) -> Iterator[None]:
        """For code that may run after the current statement has ended."""
        was_late, self.is_late = self.is_late, True
        yield
        self.is_late = was_late

    def iterate(self, site: ast.AST, values: Values) -> Values:
        found = []
        for kind, group in by_kind(values).items():
            if kind in ITERABLES:
                found.append(self.read_all(group, ITEMS))
                if kind == "iterator":
                    self.now.runs.update(objects_of(group, kind))
                    self.change(group)
            else:
                found += [self._iterate(site, value) for value in ordered(group)]
        return union(found)

    def _iterate(self, site: ast.AST, value: Value) -> Values:
        match value:
            case "str":
                return STR
            case "bytes" | "natural range":
                return self.natural
            case "range":
                return INT
            case Object(kind="instance"):
                with self.later():
                    return self._iterate_instance(site, value)
            case Standard(name) | str(name) if f"{name}.__next__" in records():
                return self.call(site, one(Method(value, "__next__")), Arguments())
            case "unknown" | Standard() | Object(kind="class"):
                return self.unsupported(site, "iteration", value)
        return NOTHING

    def _iterate_instance(self, site: ast.AST, instance: Object) -> Values:
        if not self.is_specialised:  # `list(x)` first asks how much room it needs
            self.first_special(None, instance, ["__len__", "__length_hint__"])
        if (iterators := self.special(site, instance, "__iter__")) is not None:
            return self.advance(site, iterators)
        if base := self.as_builtin(site, instance):
            return self.iterate(site, base)
        if "io.IOBase" in self.standard_bases(instance):
            return self.special(site, instance, "readline") or NOTHING
        return self.special(site, instance, "__getitem__", self.natural) or NOTHING

    def advance(self, site: ast.AST, iterators: Values) -> Values:
        """What `next` gives."""
        instances = objects_of(iterators, "instance")
        found = [self.iterate(site, iterators.difference(instances))]
        for each in instances:
            is_file = "io.IOBase" in self.standard_bases(each)
            names = ["__next__", "readline"] if is_file else ["__next__"]
            found.append(self.first_special(site, each, names) or NOTHING)
        return union(found)

    def split_by_truth(self, site: ast.AST, values: Values) -> tuple[Values, Values]:
        """Those that may be true, and those that may be false."""
        true, false = [], []
        for value in ordered(values):
            may_be_false = value != "true" and kind_of(value) not in _ALWAYS_TRUE
            if value == "unknown":
                self.now.is_opaque = True
            elif isinstance(value, Object) and value.kind == "instance":
                may_be_false = self._may_be_false(site, value)
            if value not in ("none", "false"):
                true.append("true" if value == "bool" else value)
            if may_be_false:
                false.append("false" if value == "bool" else value)
        if not self.is_specialised:
            return values, values
        return frozenset(true), frozenset(false)

    def _may_be_false(self, site: ast.AST, instance: Object) -> bool:
        # The test may be a call itself, whose callees these must not join.
        test = self.index.statement(site) if site in self.index.parents else site
        result = self.first_special(test, instance, ["__bool__", "__len__"])
        return result is not None or bool(self.as_builtin(site, instance))

    def inspect(self, values: Values, names: Sequence[str]) -> None:
        """Python compares, hashes or prints them, and all that they hold."""
        if all(type(value) is str and value != "unknown" for value in values):
            return
        if self.is_specialised and not self.classes and "unknown" not in values:
            return
        pending = [(values, tuple(names))]
        seen = set(pending)
        for level, used in pending:
            if "unknown" in level:  # its special method is handed the others
                self.opaque(level if set(used) & set(_COMPARISONS) else NOTHING)
            if not set(used).isdisjoint(_COMPARISONS):
                self.note_compared(level)
            for instance in objects_of(level, "instance"):
                self._inspect_instance(instance, level, used)
            inner = _inner_names(used)
            for part in self._parts(level):
                if (part, inner) not in seen:
                    seen.add((part, inner))
                    pending.append((part, inner))

    def note_compared(self, values: Values) -> None:
        self.compared[frozenset(objects_of(values, "instance"))] = None

    def _inspect_instance(
        self, instance: Object, others: Values, names: Sequence[str]
    ) -> None:
        self.now.is_opaque = True
        for name in names:
            given = [others] if name in _COMPARISONS else [STR] * (name == "__format__")
            if self.special(None, instance, name, *given) is not None:
                if name in SHOWING[1:]:  # `__repr__` serves only without `__str__`
                    break

    def _parts(self, values: Values) -> list[Values]:
        """What is compared with each other inside: each field of a tuple by itself."""
        parts: dict[object, list[Values]] = {}
        objects = [value for value in ordered(values) if isinstance(value, Object)]
        are_records = all(o.length is not None for o in objects if o.kind == "tuple")
        for each in objects:
            slots: Sequence[object] = ()
            if each.kind == "instance":
                slots = [BASE, *self.classes[each.node].fields]
            elif each.length is not None and are_records:
                slots = range(each.length)
            elif each.kind in ITERABLES and each.kind != "iterator":
                slots = ITEMS, ENTRIES
            for slot in slots:
                parts.setdefault(slot, []).append(self.read(each, slot))
        return [union(part) for part in parts.values()]

    def as_number(self, site: ast.AST, values: Values) -> None:
        """A standard function takes them as numbers, or as text."""
        if "unknown" in values:
            self.now.is_opaque = True
        for instance in objects_of(values, "instance"):
            for name in ("__int__", "__float__", "__index__"):
                self.special(site, instance, name)


def _inner_names(names: tuple[str, ...]) -> tuple[str, ...]:
    """`str(rows)` takes the `repr` of each row, and `<` first skips equal items."""
    if "__repr__" in names:
        return REPRESENTING
    return names if "__eq__" in names else (*names, "__eq__")
