"""The program's classes: their order of inheritance, and their special methods."""

import ast
import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from ojpack.analysis.names.index import Index
from ojpack.analysis.names.observation import Observation
from ojpack.analysis.names.scopes import is_special
from ojpack.analysis.values.engine.arguments import Arguments
from ojpack.analysis.values.engine.frames import Frame
from ojpack.analysis.values.engine.variables import (
    Variables,
    is_exception_class,
    shown,
)
from ojpack.analysis.values.heap import (
    BASE,
    BASES,
    NOTHING,
    UNKNOWN,
    Cell,
    Object,
    Standard,
    Value,
    Values,
    kind_of,
    objects_of,
    one,
    union,
)

_OPERATORS = "add sub mul truediv floordiv mod pow lshift rshift and or xor matmul"
# A class with any other special name escapes, since Python may use that unseen.
_TO_INTS = ("__round__", "__floor__", "__ceil__", "__trunc__", "__index__")
_FOLLOWED = {
    f"__{word}__"
    for word in (
        *(side + word for word in _OPERATORS.split() for side in ("", "r", "i")),
        *"""init post_init call enter exit eq ne lt le gt ge hash bool len repr str
        format iter next reversed contains getitem setitem delitem neg pos invert abs
        int float missing slots doc match_args""".split(),
        *"nonzero div idiv rdiv cmp getslice long".split(),  # only Python 2 calls these
    )
}
# Inheriting from these changes nothing about an instance.
_NEUTRAL_BASES = ("builtins.object", "typing.Generic", "typing.Protocol", "abc.ABC")
# An instance of a subclass is also one of these.
VALUE_BASES = {
    *(f"builtins.{word}" for word in "int float str list dict set".split()),
    *(f"collections.{word}" for word in "deque defaultdict Counter".split()),
}
_OTHER_BASES = ("io.IOBase", "typing.NamedTuple")
_NOT_IMPLEMENTED = one("NotImplemented")


@dataclass
class ClassFacts:
    name: str
    # The order in which attributes are looked up. A string is a standard class.
    mro: list[Object | str]
    # Those of a dataclass or a named tuple, with the parameters that they make.
    fields: list[str] = field(default_factory=list)
    signature: ast.arguments | None = None
    is_tuple: bool = False
    # Whether it is a dataclass or a named tuple itself, and not only by inheritance.
    has_own_fields: bool = False

    def set_fields(self, fields: list[str], by_keyword: set[str]) -> None:
        """Each parameter gets a default here. The real one is a class attribute."""
        if self.signature:
            by_keyword = by_keyword | {each.arg for each in self.signature.kwonlyargs}
        named = [ast.arg(name) for name in fields if name not in by_keyword]
        others = [ast.arg(name) for name in fields if name in by_keyword]
        default = ast.Constant(None)
        self.fields, self.has_own_fields = fields, True
        self.signature = ast.arguments(
            args=named,
            defaults=[default] * len(named),
            kwonlyargs=others,
            kw_defaults=[default] * len(others),
            posonlyargs=[],
        )


class Classes(Variables):
    def __init__(self, index: Index, seen: Observation, is_specialised: bool) -> None:
        super().__init__(index, seen, is_specialised)
        self.classes: dict[ast.AST, ClassFacts] = {}
        # The frames of the special methods that Python has called on each instance.
        self.special_frames: dict[Object, dict[str, Frame]] = {}

        # The instances that a `raise` may raise.
        self.raised = Cell()
        # The instances that are compared with each other, and so must have one type.
        self.compared: dict[Values, None] = {}

    def call(self, site: ast.AST, callees: Values, given: Arguments) -> Values:
        raise NotImplementedError

    def member(self, site: ast.AST, receiver: Object, found: Values) -> Values:
        """What a class attribute gives when it is read through this receiver."""
        raise NotImplementedError

    def enter(self, frame: Frame, given: Arguments, is_late: bool) -> Values:
        raise NotImplementedError

    def class_of(self, instance: Object) -> Object:
        return self.object("class", instance.node)

    def note_raised(self, errors: Values) -> None:
        self.add(self.raised, frozenset(objects_of(errors, "instance")))
        if not self.is_specialised:
            self.opaque(errors)

    def define_class(self, node: ast.ClassDef, bases: list[Values]) -> None:
        made = self.object("class", node)
        self.write(made, BASES, frozenset(objects_of(union(bases), "class")))
        lines = [self._line_of(node, base) for base in bases]
        mro = _linearised(made, [line for line in lines if line])
        facts = self.classes.setdefault(node, ClassFacts(node.name, mro or [made]))
        own = self.index.scopes.opened_by[node].locals
        followed = {*_FOLLOWED, *(_TO_INTS if self.is_specialised else ())}
        if hooks := sorted(n for n in own if is_special(n) and n not in followed):
            self.give_up(node, f"ojpack does not follow `{hooks[0]}`", one(made))
        elif node.keywords:
            self.give_up(node, "ojpack does not follow a metaclass", one(made))
        elif not all(lines) or facts.mro != mro:
            reason = f"ojpack does not know the bases of `{node.name}`"
            self.give_up(node, reason, one(made), *bases)
        for base in facts.mro[1:]:
            if isinstance(base, Object) and self.has_escaped(base):
                self.escape(one(made))
            if isinstance(base, Object) and not facts.signature:
                inherited = self.classes[base.node]
                facts.fields, facts.signature = inherited.fields, inherited.signature
                facts.is_tuple = inherited.is_tuple
        if "typing.NamedTuple" in facts.mro[1:2]:
            self.add_fields(made, node)
            facts.is_tuple = True

    def _line_of(self, node: ast.ClassDef, base: Values) -> list[Object | str] | None:
        match [*base]:
            case [Object(kind="class") as parent] if parent.node is not node:
                return self.classes[parent.node].mro
            case [Standard(name)] if name in _NEUTRAL_BASES:
                return [name]
            case [Standard(name)] if self.is_specialised:
                if is_exception_class(name):
                    return [name, "builtins.BaseException"]
                if name in (*VALUE_BASES, *_OTHER_BASES) or ".abc." in name:
                    return [name]
        return None

    def add_fields(self, made: Object, node: ast.ClassDef) -> None:
        """Of a dataclass or a NamedTuple: the inherited ones, then the annotated."""
        facts = self.classes[node]
        own = {
            statement.target.id: statement
            for statement in node.body
            if isinstance(statement, ast.AnnAssign)
            and isinstance(statement.target, ast.Name)
            and "ClassVar" not in ast.unparse(statement.annotation)
        }
        facts.set_fields(
            list(dict.fromkeys([*facts.fields, *own])),
            by_keyword={name for name in own if _is_given_by_keyword(own[name])},
        )
        for statement in own.values():
            if re.search(r"\b(InitVar|KW_ONLY)\b", ast.unparse(statement.annotation)):
                self.give_up(statement, "ojpack does not follow this field", one(made))

    def look_up(self, made: Object, name: str, after: Object | None = None) -> Values:
        """A class attribute. `after` is the class that `super()` starts behind."""
        mro, found = self.classes[made.node].mro, NOTHING
        for each in mro[mro.index(after) + 1 :] if after in mro else mro:
            if isinstance(each, Object):
                found |= self.peek(each, name)
                if _surely_defines(each.node, name):
                    break
        return found

    def fills_fields(self, made: Object) -> bool:
        """Whether its `__init__` is the one that Python writes for its fields."""
        for each in self.classes[made.node].mro:
            if isinstance(each, Object):
                if self.peek(each, "__init__"):
                    return False
                if self.classes[each.node].has_own_fields:
                    return True
        return False

    def standard_bases(self, instance: Object) -> list[str]:
        mro = self.classes[instance.node].mro
        return [each for each in mro if isinstance(each, str)]

    def special(
        self, site: ast.AST | None, instance: Object, name: str, *given: Values
    ) -> Values | None:
        """Call a special method, as Python does. None if the class has none.

        Without a `site`, as for `__lt__` inside a sort, all such calls share a frame.
        """
        if self.has_escaped(self.class_of(instance)):
            return self.opaque(one(instance), *given)
        if not (found := self.look_up(self.class_of(instance), name)):
            return None
        if not all(given):
            return NOTHING
        results = []
        if site is None:
            for function in objects_of(found, "function"):
                key: Hashable = instance.node if self.is_specialised else None
                frame = self.shared_frame(function, key, "special" if key else None)
                self.special_frames.setdefault(instance, {})[name] = frame
                arguments = Arguments([one(instance), *given])
                results.append(self.enter(frame, arguments, is_late=True))
        else:
            methods = self.member(site, instance, found)
            results.append(self.call(site, methods, Arguments(given)))
            for function in objects_of(found, "function") if not given else ():
                callees = self.frame.callees.get(site, {})
                if called := callees.get((function, instance.node)):
                    self.special_frames.setdefault(instance, {})[name] = called
        result = union(results) - _NOT_IMPLEMENTED
        if self.is_specialised:
            return result
        # A pass sees no call here. So it must not count on the result's type, nor
        # change how the result or an operand is stored.
        passed = union([*given, result])
        self.opaque(frozenset(v for v in passed if kind_of(v) != "instance"))
        return result | UNKNOWN

    def first_special(
        self, site: ast.AST | None, instance: Object, names: Sequence[str]
    ) -> Values | None:
        results = (self.special(site, instance, name) for name in names)
        return next((each for each in results if each is not None), None)

    def as_builtin(self, site: ast.AST, instance: Object) -> Values:
        """The int, list or tuple that it also is, if its class inherits from one."""
        facts = self.classes[instance.node]
        if facts.is_tuple:
            fields = [self.read(instance, name) for name in facts.fields]
            return self.record(site, fields, tag=instance.node)
        return self.peek(instance, BASE)

    def unsupported(self, site: ast.AST, what: str, *values: Value) -> Values:
        """For an operation on standard objects that no record describes."""
        if "unknown" in values:
            return self.opaque(frozenset(values))
        names = (
            shown(v.name) if isinstance(v, Standard) else kind_of(v) for v in values
        )
        reason = f"ojpack does not know {what} on `{'` and `'.join(names)}`"
        return self.give_up(site, reason, frozenset(values))


def _is_given_by_keyword(statement: ast.AnnAssign) -> bool:
    """Or not at all, as with `field(init=False)`."""
    options = statement.value.keywords if isinstance(statement.value, ast.Call) else []
    written = {ast.unparse(option) for option in options}
    return not written.isdisjoint(["init=False", "kw_only=True"])


def _surely_defines(node: ast.AST, name: str) -> bool:
    for statement in node.body if isinstance(node, ast.ClassDef) else ():
        match statement:
            case ast.FunctionDef(own) | ast.Assign([ast.Name(own)]) if own == name:
                return True
            case ast.AnnAssign(ast.Name(own), _, value) if own == name and value:
                return True
    return False


def _linearised(
    made: Object, lines: list[list[Object | str]]
) -> list[Object | str] | None:
    """Python's C3 order, or None if there is none."""
    pending = [*map(list, lines), [line[0] for line in lines]]
    order: list[Object | str] = [made]
    while pending := [line for line in pending if line]:
        heads = (line[0] for line in pending)
        free = (h for h in heads if not any(h in line[1:] for line in pending))
        if (head := next(free, None)) is None:
            return None
        order.append(head)
        pending = [line[1:] if line[0] == head else line for line in pending]
    return order
