"""The objects that top-level code makes, as far as the analysis follows them.

A value is a set of the things that it may be. A standard object is its dotted
name. Numbers, strings and other immutable data are the empty set.
"""

import ast
from collections.abc import Iterable
from typing import Literal

from ojpack.bundler.analysis.module import Module
from ojpack.bundler.analysis.scopes import Scope
from ojpack.bundler.link.bind.parts import Part
from ojpack.bundler.link.effects.standard_functions import is_inert

Kind = Literal[
    "data",  # a standard container, or another object that runs none of the user's code
    "stateful",  # one that changes by being read, such as an iterator
    "function",
    "class",
    "instance",
    "method",  # an attribute of `receivers`, to be called
    "wrapper",  # a standard callable around the functions that it contains
    "decorator",  # a standard decorator that waits for its function
]
UNKNOWN = "?"


class SideEffect(Exception):
    """The part does, or may do, something that has to stay."""


class Frame:
    def __init__(
        self, module: Module, scope: Scope, outer: "Frame | None", maker: Part
    ):
        self.module = module
        self.scope = scope
        self.outer = outer
        self.maker = maker
        self.values: dict[tuple[Scope, str], Value] = {}
        # What it returns or yields.
        self.results: Value = set()


class Thing:
    def __init__(self, kind: Kind, node: ast.AST, maker: Part, epoch: int) -> None:
        self.kind = kind
        self.node = node
        self.maker = maker
        self.epoch = epoch
        # Its items and attributes, all in one.
        self.contents: Value = set()
        # A function's or class's defining frame, and a class's own.
        self.frame: Frame | None = None
        # A function's defaults, a class's bases, an instance's class, a method's self.
        self.related: Value = set()
        self.name = ""


Value = set[Thing | str]


class Heap:
    """The state of analysing one part."""

    def __init__(self, part: Part, epoch: int) -> None:
        self.part = part
        # How many parts with side effects ran before. They may have changed anything.
        self.epoch = epoch
        self.grew = False
        # Whether it changes or calls what seems a number: the real object was missed.
        self.is_lost = False
        # The other parts whose objects this one changes, and those that it looks into.
        self.fills: set[Part] = set()
        self.observes: set[Part] = set()
        self._made: dict[tuple[ast.AST, Kind, object], Thing] = {}

    def make(
        self,
        kind: Kind,
        node: ast.AST,
        contents: Iterable[Thing | str] = (),
        key: object = None,
    ) -> Thing:
        if (node, kind, key) not in self._made:
            self._made[node, kind, key] = Thing(kind, node, self.part, self.epoch)
        thing = self._made[node, kind, key]
        self.grow(thing.contents, contents)
        return thing

    def grow(self, value: Value, more: Iterable[Thing | str]) -> None:
        size = len(value)
        value.update(more)
        self.grew = self.grew or len(value) > size

    def look_into(self, thing: Thing) -> Value:
        if thing.maker is not self.part:
            if thing.kind == "stateful":
                raise SideEffect
            self.observes.add(thing.maker)
        return (
            thing.contents | {UNKNOWN} if thing.epoch < self.epoch else thing.contents
        )

    def change(self, thing: Thing, stored: Iterable[Thing | str]) -> None:
        if thing.maker is not self.part:
            if thing.kind == "stateful":
                raise SideEffect
            self.fills.add(thing.maker)
        self.grow(thing.contents, list(stored))

    def items(self, value: Value) -> Value:
        """What iterating or indexing may give."""
        found: Value = set()
        for thing in value:
            if not isinstance(thing, Thing) or thing.kind in ("instance", "class"):
                raise SideEffect
            found |= self.look_into(thing)
        return found

    def store_items(self, value: Value, stored: Value) -> None:
        for thing in list(value):
            if not isinstance(thing, Thing) or thing.kind in ("instance", "class"):
                raise SideEffect
            self.change(thing, stored)

    def test(self, value: Value) -> None:
        """Take a value's truth, which an instance could answer with its own code."""
        for thing in value:
            if isinstance(thing, Thing) and thing.kind in ("data", "stateful"):
                self.look_into(thing)
            elif thing == UNKNOWN or getattr(thing, "kind", "") == "instance":
                raise SideEffect

    def plain(self, value: Value) -> Value:
        """All within a value, which standard code must be able to compare and hash."""
        found, pending = set(value), list(value)
        while pending:
            thing = pending.pop()
            if isinstance(thing, str):
                if not is_inert(thing):
                    raise SideEffect
            elif thing.kind == "instance":
                raise SideEffect
            elif thing.kind in ("data", "stateful"):
                new = self.look_into(thing) - found
                found |= new
                pending += new
        return found
