"""Calls and attributes in the analysis of side effects."""

import ast
from collections.abc import Callable
from typing import NamedTuple

from ojpack.bundler.link.bind.patches import Patches
from ojpack.bundler.link.effects.heap import UNKNOWN, Heap, SideEffect, Thing, Value
from ojpack.bundler.link.effects.standard_functions import (
    CHANGING_METHODS,
    READING_METHODS,
    SCALAR_METHODS,
    STORING_METHODS,
    Behaviour,
    behaviour_of,
    is_exception,
)

# With these, making or touching an instance runs code out of sight.
_HOOKS = (
    "__new__ __del__ __getattr__ __getattribute__ __setattr__ __delattr__ __set_name__"
)
_SILENT_BASES = ("builtins.object", "typing.Generic", "abc.ABC")


class Arguments(NamedTuple):
    positional: list[Value]
    named: dict[str, Value]
    # Those whose parameter is not known, as after a `*`.
    loose: Value

    def all(self) -> Value:
        return self.loose.union(*self.positional, *self.named.values())

    def after(self, first: Value) -> "Arguments":
        return self._replace(positional=[first, *self.positional])


def standard_value(name: str, patches: Patches) -> Value:
    if name.rpartition(".")[2] in patches.names:
        return {UNKNOWN}
    return set() if behaviour_of(name) is Behaviour.CONSTANT else {name}


class Objects:
    def __init__(
        self, heap: Heap, patches: Patches, run: Callable[[Thing, Arguments], Value]
    ) -> None:
        self.heap = heap
        self.patches = patches
        self.run_function = run
        self._calling: set[Thing | str] = set()

    def call(self, callee: Value, arguments: Arguments, node: ast.AST) -> Value:
        results: Value = set()
        for thing in list(callee):
            if isinstance(thing, Thing) and thing.kind == "function":
                results |= self.run_function(thing, arguments)
            elif thing in self._calling:  # as a callback of itself
                results.add(UNKNOWN)
            else:
                self._calling.add(thing)
                results |= self._call_other(thing, arguments, node)
                self._calling.remove(thing)
        return results

    def _call_other(
        self, thing: Thing | str, arguments: Arguments, node: ast.AST
    ) -> Value:
        if isinstance(thing, str):
            return self._call_standard(thing, arguments, node)
        if thing.kind == "class":
            return self._construct(thing, arguments, node)
        if thing.kind == "method":
            return self._call_method(thing, arguments, node)
        if thing.kind == "decorator":
            return self._call_standard(thing.name, arguments, node, waited=True)
        if thing.kind == "wrapper" and thing.name != "builtins.classmethod":
            # A cache keeps the result, and hands it out again.
            self.heap.plain(arguments.all())
            results = self.call(thing.related, arguments, node)
            self.heap.change(thing, results)
            return results | self.heap.look_into(thing) if results else results
        raise SideEffect

    def _construct(self, cls: Thing, arguments: Arguments, node: ast.AST) -> Value:
        if not self.is_transparent(cls) or any(
            self.member(cls, h) for h in _HOOKS.split()
        ):
            raise SideEffect
        instance = self.heap.make("instance", node, key=cls)
        instance.related.add(cls)
        self.call(self.member(cls, "__init__"), arguments.after({instance}), node)
        return {instance}

    def _call_method(self, method: Thing, arguments: Arguments, node: ast.AST) -> Value:
        heap, name, given = self.heap, method.name, arguments.all()
        if not name:
            return self.call(method.contents, arguments.after(method.related), node)
        if name not in STORING_METHODS:
            offered = arguments._replace(loose=arguments.loose | method.related)
            given |= heap.plain(given | method.related) | self._call_back(offered, node)
        elif name == "insert" and arguments.positional:
            heap.plain(arguments.positional[0])
        heap.is_lost |= name in CHANGING_METHODS and not method.related
        if name not in READING_METHODS:
            heap.store_items(method.related, given - method.related)
        if name in SCALAR_METHODS and not method.related:
            return set()
        return self._new_or_any(given | heap.items(method.related), node)

    def _new_or_any(self, known: Value, node: ast.AST) -> Value:
        new = self.heap.make("data", node, known)
        self.heap.grow(new.contents, [new])
        return {new} | known

    def _call_back(self, arguments: Arguments, node: ast.AST) -> Value:
        """Standard code may call the functions among its arguments with the rest."""
        given = arguments.all()
        callbacks: Value = {
            thing
            for thing in given
            if isinstance(thing, str) or thing.kind not in ("data", "stateful")
        }
        rest = self.heap.plain(given - callbacks)
        if not callbacks:
            return set()
        results = self.heap.make("data", node, key="callback results")
        made = self.call(callbacks, Arguments([], {}, rest | results.contents), node)
        self.heap.grow(results.contents, made)
        return made

    def _call_standard(
        self, name: str, arguments: Arguments, node: ast.AST, waited: bool = False
    ) -> Value:
        heap, given = self.heap, arguments.all()
        behaviour = behaviour_of(name)
        if behaviour is Behaviour.IGNORES:
            return set()
        if behaviour in (
            Behaviour.WRAPS,
            Behaviour.PREPARES,
            Behaviour.RETURNS,
            Behaviour.HIDES,
        ):
            return self._decorate(name, arguments, node, waited)
        if behaviour is None:
            raise SideEffect
        within = heap.plain(given)
        made = self._call_back(arguments, node)
        heap.plain(made)
        containers: Value = {
            t for t in given if getattr(t, "kind", "") in ("data", "stateful")
        }
        if behaviour is Behaviour.SCALAR:
            return set()
        if behaviour is Behaviour.COLLECTS:
            return {heap.make("data", node, heap.items(containers))}
        if behaviour is Behaviour.STATEFUL:
            items = heap.items(containers) | made
            if name.startswith(("itertools.", "collections.")):
                items |= within
            elif name == "builtins.map":  # with an `itemgetter`, it goes deeper
                items |= {t for t in within if getattr(t, "kind", "") == "data"}
            if name.removeprefix("builtins.") not in (
                "map",
                "iter",
                "filter",
                "reversed",
            ):
                items = self._new_or_any(items, node)
            return {heap.make("stateful", node, items)}
        if behaviour is Behaviour.CHANGES:
            heap.store_items(containers, within)
        return self._new_or_any(within | made, node)

    def _decorate(
        self, name: str, arguments: Arguments, node: ast.AST, waited: bool
    ) -> Value:
        behaviour = behaviour_of(name)
        given = arguments.loose.union(*arguments.positional)
        if name == "builtins.type" and len(arguments.positional) != 1:
            raise SideEffect
        is_configuring = not given or behaviour is Behaviour.PREPARES
        if is_configuring and not waited and name != "builtins.type":
            decorator = self.heap.make("decorator", node, key=name)
            decorator.name = name
            return {decorator}
        if behaviour is Behaviour.WRAPS:
            wrapper = self.heap.make("wrapper", node, key=name)
            wrapper.name = name
            self.heap.grow(wrapper.related, given)
            return {wrapper}
        if behaviour is not Behaviour.HIDES or name == "dataclasses.dataclass":
            for thing in given:
                if not isinstance(thing, Thing):
                    raise SideEffect
                self.heap.change(thing, ())
        return {UNKNOWN} if behaviour is Behaviour.HIDES else given

    def member(self, cls: Thing, name: str) -> Value:
        """What a class or its bases may hold under `name`."""
        assert cls.frame is not None
        found = set(cls.frame.values.get((cls.frame.scope, name), ()))
        if self.patches.may_change(name):
            found |= self.heap.look_into(cls)
        for base in cls.related:
            if isinstance(base, Thing) and base is not cls:
                found |= self.member(base, name)
        return found

    def is_transparent(self, cls: Thing) -> bool:
        """Whether no standard base, such as `Enum`, changes what its members mean."""
        return all(
            (
                base in _SILENT_BASES or is_exception(base)
                if isinstance(base, str)
                else base is cls or self.is_transparent(base)
            )
            for base in cls.related
        )

    def attribute(self, value: Value, name: str, node: ast.AST) -> Value:
        if name in ("__name__", "__qualname__", "__doc__") and UNKNOWN not in value:
            if all(getattr(thing, "kind", "") != "instance" for thing in value):
                return set()
        if (
            name.startswith("__")
            and name.endswith("__")
            and value - self._classes(value)
        ):
            is_data = all(getattr(thing, "kind", "") == "data" for thing in value)
            if not is_data or name in ("__iter__", "__reversed__"):
                raise SideEffect
        found: Value = set() if value else {self._method(name, set(), node)}
        for thing in list(value):
            found |= self._attribute_of(thing, name, node)
        return found

    def _classes(self, value: Value) -> Value:
        return {thing for thing in value if getattr(thing, "kind", "") == "class"}

    def _method(self, name: str, receivers: Value, node: ast.AST) -> Thing:
        method = self.heap.make("method", node, key=name)
        method.name = name
        self.heap.grow(method.related, receivers)
        return method

    def _attribute_of(self, thing: Thing | str, name: str, node: ast.AST) -> Value:
        if isinstance(thing, str):
            if thing == UNKNOWN or name in self.patches.names:
                raise SideEffect
            return standard_value(f"{thing}.{name}", self.patches)
        if thing.kind in ("data", "stateful"):
            fields = (
                self.heap.look_into(thing) if name not in READING_METHODS else set()
            )
            is_method = hasattr(list, name) or hasattr(dict, name) or hasattr(set, name)
            return {self._method(name, {thing}, node)} | (
                set() if is_method else fields
            )
        if thing.kind == "method" and thing.name:  # it was a field, such as `x.real`
            return {self._method(name, thing.related, node)}
        if thing.kind == "wrapper" and name in ("setter", "getter", "deleter"):
            return {"builtins.property"}
        if thing.kind == "function":
            return set(self.heap.look_into(thing))
        if thing.kind == "class" and self.is_transparent(thing):
            members = self.member(thing, name)
            if any(getattr(m, "kind", "") == "instance" for m in members):
                self._refuse_descriptors(members)
            assert thing.frame is not None
            is_own = (thing.frame.scope, name) in thing.frame.values
            return members if members or is_own else {UNKNOWN}
        if thing.kind == "instance":
            return self._instance_attribute(thing, name, node)
        if thing.kind == "class":
            return self.member(thing, name) | {UNKNOWN}
        return self.heap.look_into(thing) | {UNKNOWN}

    def _instance_attribute(self, instance: Thing, name: str, node: ast.AST) -> Value:
        members = self._class_members(instance, name)
        functions = {m for m in members if getattr(m, "kind", "") == "function"}
        if not functions:
            return members | self.heap.look_into(instance)
        bound = self._method("", {instance}, node)
        self.heap.grow(bound.contents, functions)
        if name in self.patches.fields or self.patches.may_change(name):
            members |= self.heap.look_into(instance) - functions
        return {bound} | members - functions

    def _class_members(self, instance: Thing, name: str) -> Value:
        [cls] = instance.related
        assert isinstance(cls, Thing)
        members = self.member(cls, name)
        if UNKNOWN in members or any(
            getattr(m, "kind", "") == "wrapper" for m in members
        ):
            raise SideEffect
        self._refuse_descriptors(members)
        return members

    def _refuse_descriptors(self, members: Value) -> None:
        for member in members:
            for cls in member.related if isinstance(member, Thing) else ():
                if isinstance(cls, Thing) and cls.kind == "class":
                    if self.member(cls, "__get__") or self.member(cls, "__set__"):
                        raise SideEffect

    def store_attribute(self, value: Value, name: str, stored: Value) -> None:
        self.heap.is_lost |= not value
        for thing in list(value):
            if isinstance(thing, str):
                raise SideEffect
            if thing.kind == "instance":
                self._class_members(thing, name)
            self.heap.change(thing, stored)
