"""Calls of the program's functions and classes, and of the standard library."""

import ast
from collections.abc import Hashable
from functools import cached_property

from ojpack.analysis.library.functions import records
from ojpack.analysis.names.scopes import Function
from ojpack.analysis.values.engine.arguments import Arguments, match_arguments
from ojpack.analysis.values.engine.construction import Construction
from ojpack.analysis.values.engine.frames import Frame
from ojpack.analysis.values.engine.members import COMPLETE
from ojpack.analysis.values.engine.protocols import HASHING, SHOWING
from ojpack.analysis.values.engine.records.models import run_models
from ojpack.analysis.values.engine.records.special_steps import SAME_FUNCTION
from ojpack.analysis.values.engine.variables import is_exception_class, shown
from ojpack.analysis.values.heap import (
    BASE,
    ENTRIES,
    ITEMS,
    NOTHING,
    STR,
    UNKNOWN,
    VALUE,
    Method,
    Object,
    Standard,
    Value,
    Values,
    kind_of,
    objects_of,
    one,
    ordered,
    union,
)

ANY_ARGUMENTS = Arguments((), {None: UNKNOWN}, UNKNOWN)


class Calls(Construction):
    @cached_property
    def generators(self) -> set[ast.AST]:
        index = self.index
        return {
            next((p for p, _ in index.ancestors(n) if isinstance(p, Function)), n)
            for n in index.nodes(ast.Yield, ast.YieldFrom)
        }

    @cached_property
    def _open_calls(self) -> set[Hashable]:
        """Stops a `partial` that may hold itself from being called without end."""
        return set()

    def call(self, site: ast.AST, callees: Values, given: Arguments) -> Values:
        if self.is_specialised and not all(
            [*given.positional, *given.keywords.values()]
        ):
            return NOTHING
        found = []
        methods: dict[tuple[str, str], list[Value]] = {}
        for callee in ordered(callees):
            match callee:
                case Method(receiver, str(name)) if kind_of(receiver) != "instance":
                    key = self.record_name(receiver, name) or name
                    methods.setdefault((key, kind_of(receiver)), []).append(receiver)
                case _:
                    found.append(self._call(site, callee, given))
        for (key, _), receivers in methods.items():
            found.append(self.run_record(site, key, frozenset(receivers), given))
        return union(found)

    def _call(self, site: ast.AST, callee: Value, given: Arguments) -> Values:
        match callee:
            case Standard(name):
                return self._call_standard(site, name, given)
            case Object(kind="function"):
                return self._call_function(site, callee, None, given)
            case Method(Object() as receiver, Object() as function):
                given = given.after(one(receiver))
                return self._call_function(site, function, receiver.node, given)
            case Method(Object() as instance, str(name)):
                return self.call_inherited(site, instance, name, given)
            case Object(kind="class"):
                return self.instantiate(site, callee, given)
            case Object() if (key := (site, callee)) not in self._open_calls:
                self._open_calls.add(key)
                result = self._call_object(site, callee, given)
                self._open_calls.remove(key)
                return result
            case "unknown":
                return self.opaque(given.everything())
            case Object(kind="partial"):
                return self.unsupported(site, "a call", callee)
        return NOTHING

    def _call_object(self, site: ast.AST, callee: Object, given: Arguments) -> Values:
        inner = self.read(callee, VALUE) if callee.kind != "instance" else NOTHING
        match callee.kind:
            case "instance":
                methods = self.look_up(self.class_of(callee), "__call__")
                if self.has_escaped(self.class_of(callee)) or not self.is_specialised:
                    self.opaque(one(callee), given.everything())
                    methods |= UNKNOWN
                return self.call(site, self.member(site, callee, methods), given)
            case "staticmethod":
                return self.call(site, inner, given)
            case "partial":
                first = [
                    self.read(callee, place) for place in range(callee.length or 0)
                ]
                keywords = {
                    slot[1]: self.read(callee, slot)
                    for slot in list(callee.slots)
                    if isinstance(slot, tuple)
                }
                keywords.update(given.keywords)
                return self.call(
                    site, inner, given.after(*first)._replace(keywords=keywords)
                )
            case "cmp_to_key":
                self.write(callee, ITEMS, given.everything())
                with self.later():
                    pair = Arguments([self.read(callee, ITEMS)] * 2)
                    signs = self.call(site, inner, pair)
                if not self.is_specialised:  # an instance is compared with 0
                    self.escape(frozenset(objects_of(signs, "instance")))
                return one("key")
            case "itemgetter" | "attrgetter":
                return self._get_parts(site, callee, given.everything())
        return NOTHING

    def _get_parts(self, site: ast.AST, getter: Object, owners: Values) -> Values:
        assert isinstance(getter.node, ast.Call)
        parts = []
        for place, key in enumerate(getter.node.args):
            if getter.kind == "itemgetter":
                parts.append(
                    self.load_item(site, owners, self.read(getter, place), key)
                )
            else:
                parts.append(owners)
                for name in ast.literal_eval(key).split("."):
                    parts[-1] = self.load_attribute(site, parts[-1], name)
        return parts[0] if len(parts) == 1 else self.record(site, parts, tag=getter)

    def _call_function(
        self, site: ast.AST, function: Object, receiver: Hashable, given: Arguments
    ) -> Values:
        assert isinstance(function.node, Function)
        if not match_arguments(function.node.args, given):
            return NOTHING
        if function in self.cached and not self.is_specialised:
            if self.seen.defines(*HASHING):  # the cache looks the arguments up
                self.inspect(given.everything(), HASHING)
        frame = self.frame_for(site, function, receiver, given)
        return self.enter(frame, given, self.is_late)

    def enter(self, frame: Frame, given: Arguments, is_late: bool) -> Values:
        function, node = frame.function, frame.node
        assert function and isinstance(node, Function)
        if not (matched := match_arguments(node.args, given)):
            return NOTHING
        values, extra = matched.values, matched.extra
        for name, default in matched.omitted:
            values[name] |= self.peek(function, default)
        caller, self.frame = self.frame, frame  # these objects are the callee's
        if rest := node.args.vararg:
            items = union([*extra.positional, extra.rest])
            if extra.rest or not self.is_specialised:
                values[rest.arg] = self.container("tuple", rest, items)
            else:
                values[rest.arg] = self.record(rest, list(extra.positional))
        if named := node.args.kwarg:
            entries = union(extra.keywords.values())
            values[named.arg] = self.container("dict", named, STR)
            self.write(self.object("dict", named), ENTRIES, entries)
        if node in self.generators and not frame.generator:
            frame.generator = self.object("iterator", node)
            frame.generator.code = {node}
            self.add(frame.result, one(frame.generator))
        self.frame = caller
        for definition in frame.graph.parameters:
            assert isinstance(definition.node, ast.arg)
            self.add(self.cell(frame, definition), values[definition.node.arg])
        self.note_caller(frame, is_late or frame.generator is not None)
        self.now.runs.add(function)
        if isinstance(node, ast.AsyncFunctionDef):
            return self.give_up(node, "ojpack does not follow `async`", one(function))
        return self.get(frame.result)

    def _call_standard(self, site: ast.AST, name: str, given: Arguments) -> Values:
        owner, _, last = name.rpartition(".")
        if name in records():
            return self.run_record(site, name, NOTHING, given)
        if name == SAME_FUNCTION.name:
            return given.everything()
        if is_exception_class(name):
            self.inspect(given.everything(), SHOWING)
            self.escape(NOTHING if self.is_specialised else given.everything())
            return one(last)
        if owner.rpartition(".")[2] in COMPLETE and (given.positional or given.rest):
            first, *others = given.positional or [given.rest]
            given = Arguments(others, given.keywords, given.rest)
            instances = frozenset(objects_of(first, "instance"))
            if last == "__init__":
                methods: Values = frozenset(Method(each, last) for each in instances)
            else:
                receivers = first - instances | self.read_all(instances, BASE)
                methods = self.load_attribute(site, receivers, last)
            return self.call(site, methods, given)
        return self.run_record(site, name, NOTHING, given)

    def run_record(
        self, site: ast.AST, name: str, receiver: Values, given: Arguments
    ) -> Values:
        record = records().get(name)
        models = record.models if record else []
        result = run_models(self, site, name, models, receiver, given)
        if result is not None:
            return result
        if name in ("builtins.min", "builtins.max") and self.is_specialised:
            if not (given.positional or given.rest):
                return NOTHING  # the list in `min(*items)` may yet get its items
        how = " with these arguments" if record and record.rows else ""
        reason = f"ojpack does not know `{shown(name)}`{how}"
        return self.give_up(site, reason, receiver, given.everything())

    def use_escaped(self, escaped: Object) -> None:
        """Do with it all that code which we can't follow may do."""
        site = escaped.node
        if escaped.kind == "function":
            self.escape(self.call(site, one(escaped), ANY_ARGUMENTS))
            return
        for each in self.classes[site].mro if site in self.classes else ():
            if isinstance(each, Object) and escaped.kind == "class":
                self.escape(one(each))
            elif isinstance(each, Object):
                scope = self.index.scopes.opened_by.get(each.node)
                for name in sorted(scope.locals if scope else ()):
                    found = self.peek(each, name)
                    self.callbacks.update(objects_of(found, "function"))
                    found = self.member(site, escaped, found)
                    methods = frozenset(v for v in found if isinstance(v, Method))
                    self.escape(
                        found - methods | self.call(site, methods, ANY_ARGUMENTS)
                    )
        self.callbacks.update(self.now.runs)
