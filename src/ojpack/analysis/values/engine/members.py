"""Reading and storing attributes."""

import ast
from functools import cached_property

from ojpack.analysis.library.functions import is_exception, records
from ojpack.analysis.names.scopes import is_special
from ojpack.analysis.values.engine.arguments import Arguments
from ojpack.analysis.values.engine.classes import VALUE_BASES
from ojpack.analysis.values.engine.subscripts import Subscripts
from ojpack.analysis.values.heap import (
    BASE,
    DICTS,
    ITERABLES,
    NONE,
    NOTHING,
    SETTER,
    STR,
    UNKNOWN,
    VALUE,
    Method,
    Object,
    Standard,
    Super,
    Value,
    Values,
    kind_of,
    objects_of,
    one,
    ordered,
    union,
)

# Every public attribute of these has a record, so any other raises AttributeError.
COMPLETE = frozenset(
    "int bool float str bytes list tuple deque set frozenset range none".split()
).union(DICTS)
_IMMUTABLE = ("int", "float", "str", "bytes")
_PROPERTIES = ("property", "cached_property")
_NO_DEFAULTS = (*_PROPERTIES, "function", "staticmethod", "classmethod", "field")


class Members(Subscripts):
    def run_record(
        self, site: ast.AST, name: str, receiver: Values, given: Arguments
    ) -> Values:
        raise NotImplementedError

    def constant(self, node: ast.AST, name: str) -> Values:
        return self.run_record(node, name, NOTHING, Arguments())

    @cached_property
    def assigned_attributes(self) -> set[str]:
        nodes = self.seen.index.nodes(ast.Attribute)
        return {node.attr for node in nodes if type(node.ctx) is not ast.Load}

    @cached_property
    def sets_any_attribute(self) -> bool:
        """Whether it may assign an attribute without naming it, as `setattr` does."""
        ways = "builtins.setattr builtins.vars .__dict__ .__setattr__ unittest".split()
        return bool(
            self.seen.use_of(*ways)
            or "__class__" in self.assigned_attributes
            or self.seen.defines("__getattribute__")
        )

    def load_attribute(self, site: ast.AST, owners: Values, name: str) -> Values:
        return union([self._load(site, owner, name) for owner in ordered(owners)])

    def _load(self, site: ast.AST, owner: Value, name: str) -> Values:
        match owner:
            case Object(kind="instance" | "class"):
                return self._load_member(site, owner, name)
            case Super(start, receiver):
                found = self.look_up(self.class_of(receiver), name, after=start)
                if self.has_escaped(self.class_of(receiver)):
                    return self.member(site, receiver, found) | self.opaque(one(owner))
                if found:
                    return self.member(site, receiver, found)
                return self._inherited(site, receiver, name)
            case Standard(dotted):
                return self._load_standard(site, dotted, name)
            case Method(_, Object() as function) if name == "cache_clear":
                return one(Method(function, name))
            case Object(kind="function") if name == "__name__":
                return STR
            case "StopIteration" if name == "value" and self.frame.advanced.values:
                return self.read_all(self.get(self.frame.advanced), VALUE)
        kind = kind_of(owner)
        if (key := self.record_name(owner, name)) and not isinstance(owner, Method):
            if records()[key].models[0].signature:
                return one(Method(owner, name))
            return self.run_record(site, key, one(owner), Arguments())
        if (
            kind in COMPLETE
            and not is_special(name)
            and f"{kind}.{name}" not in records()
        ):
            if self.is_specialised or kind == "none":
                return NOTHING
        self.get(self.frame.advanced)
        return self.unsupported(site, f"`.{name}`", owner)

    def record_name(self, owner: Value, name: str) -> str | None:
        """The record of a method or an attribute of a standard type."""
        if isinstance(owner, Standard):
            owners = [owner.name]
        elif isinstance(owner, Object) and owner.kind == "instance":
            owners = [*self.standard_bases(owner), "builtins.object"]
        elif (kind := kind_of(owner)) in COMPLETE or kind in ITERABLES:
            owners = [kind, "any"]
        else:
            owners = [kind]
        keys = (f"{each}.{name}" for each in owners)
        return next((k for k in keys if k in records() and records()[k].rows), None)

    def _load_standard(self, site: ast.AST, owner: str, name: str) -> Values:
        kind, dotted = owner.rpartition(".")[2], f"{owner}.{name}"
        if name == "__name__":
            return STR
        if dotted not in records() and kind in COMPLETE:
            # `str.split` takes its receiver as an argument. A pass would not see that
            # `list.pop(rows)` makes `rows` shorter.
            if self.is_specialised or kind in _IMMUTABLE or name == "sort":
                if name == "__init__" or self.record_name(kind, name):
                    return one(Standard(dotted))
        if name == "__init__" and is_exception(owner):
            return one(Standard("builtins.object.__init__"))
        return self.standard(site, dotted)

    def _load_member(self, site: ast.AST, owner: Object, name: str) -> Values:
        made = self.class_of(owner)
        if name == "__name__" and owner is made:
            return STR
        if name == "__class__" and owner is not made:
            return one(made)
        if owner is not made and name in self.classes[made.node].fields:
            if self.fills_fields(made):  # so its default is in the instance too
                return self.read(owner, name)
        found = self.look_up(made, name)
        values = self.member(site, owner, found)
        if owner is not made and not objects_of(found, "property"):
            values |= self.peek(owner, name)
            if not found:
                values |= self._inherited(site, owner, name)
        if is_special(name) and not (values or found):
            return self.unsupported(site, f"`.{name}`", owner)
        if self.has_escaped(owner) and not self._is_fixed_method(made, name, found):
            return values | self.opaque()
        return values

    def _is_fixed_method(self, made: Object, name: str, found: Values) -> bool:
        """Code that we can't follow is trusted not to replace a method."""
        body = made.node.body if isinstance(made.node, ast.ClassDef) else []
        return (
            all(kind_of(value) == "function" for value in found)
            and not (name in self.assigned_attributes or self.sets_any_attribute)
            and any(isinstance(s, ast.FunctionDef) and s.name == name for s in body)
        )

    def _inherited(self, site: ast.AST, instance: Object, name: str) -> Values:
        """An attribute that a standard base class gives."""
        bases, facts = self.standard_bases(instance), self.classes[instance.node]
        is_value = not VALUE_BASES.isdisjoint(bases)
        is_special_case = (
            name in ("_replace", "_asdict") if facts.is_tuple else name == "__getitem__"
        )
        if is_special_case or self.record_name(instance, name):
            return one(Method(instance, name))
        if name in self.assigned_attributes or name in (*facts.fields, "args"):
            if not is_value:
                return NOTHING
        if is_value or facts.is_tuple:
            if facts.is_tuple and name.startswith("_"):
                return self.unsupported(site, f"`.{name}`", instance)
            return self.load_attribute(site, self.as_builtin(site, instance), name)
        if is_special(name) or "builtins.BaseException" in bases:
            return self.unsupported(site, f"`.{name}`", instance)
        return NOTHING

    def member(self, site: ast.AST, receiver: Object, found: Values) -> Values:
        is_instance = receiver.kind == "instance"
        values = []
        for value in ordered(found):
            if not isinstance(value, Object):
                if value == "unknown":  # it may be a descriptor
                    self.opaque(one(receiver))
                values.append(one(value))
            elif value.kind == "function" and is_instance:
                values.append(one(Method(receiver, value)))
            elif value.kind in ("staticmethod", "field"):
                values.append(self.read(value, VALUE))
            elif value.kind == "classmethod":
                values.append(_bound(self.class_of(receiver), self.read(value, VALUE)))
            elif value.kind in _PROPERTIES and is_instance:
                getters = _bound(receiver, self.read(value, VALUE))
                values.append(self.call(site, getters, Arguments()))
                if not self.is_specialised:  # a pass sees no call here
                    values.append(self.opaque())
            else:
                values.append(one(value))
        return union(values)

    def store_attribute(
        self, site: ast.AST, owners: Values, name: str, values: Values
    ) -> None:
        for owner in ordered(owners):
            if isinstance(owner, Object) and owner.kind in ("instance", "class"):
                self._store_member(site, owner, name, values)
            elif isinstance(owner, Standard):
                self.add(self.patch(dotted := f"{owner.name}.{name}"), values)
                is_followed = dotted == "sys.stdin" or (
                    dotted in ("sys.stdout", "sys.stderr") and self.is_specialised
                )
                self.opaque(NOTHING if is_followed else values)
                if dotted not in self.seen.patched:
                    self.unsupported(site, f"assigning `.{name}`", owner)
                elif dotted != "sys.stdin":  # Python flushes it at the end
                    with self.later():
                        flush = self.load_attribute(site, values - UNKNOWN, "flush")
                        self.call(site, flush, Arguments())
            elif owner in ("Context", "Thread"):
                self.opaque()
            elif one(owner) != NONE:
                self.escape(values)
                self.unsupported(site, f"assigning `.{name}`", owner)

    def _store_member(
        self, site: ast.AST, owner: Object, name: str, values: Values
    ) -> None:
        self.change([owner])
        found = self.look_up(self.class_of(owner), name)
        if owner.kind == "instance" and (properties := objects_of(found, "property")):
            setters = _bound(owner, self.read_all(frozenset(properties), SETTER))
            self.call(site, setters, Arguments([values]))
            self.opaque(NOTHING if self.is_specialised else values)
            return
        self.write(owner, name, values)
        if self.is_specialised and owner.kind == "instance":
            # In C++, a new instance starts with a copy of its class's default.
            defaults = found.difference(objects_of(found, *_NO_DEFAULTS))
            self.write(owner, name, defaults)
        if is_special(name):
            self.unsupported(site, f"assigning `.{name}`", owner)
        elif self.has_escaped(owner) or "unknown" in found:
            self.opaque(one(owner), values)

    def set_base(
        self, site: ast.AST, instance: Object, base: str, given: Arguments
    ) -> None:
        """Make the list, int or the like that an instance of a subclass also is."""
        self.write(instance, BASE, self.call(site, one(Standard(base)), given))


def _bound(receiver: Object, functions: Values) -> Values:
    return frozenset(
        (
            Method(receiver, value)
            if isinstance(value, Object) and value.kind == "function"
            else "unknown"
        )
        for value in functions
    )
