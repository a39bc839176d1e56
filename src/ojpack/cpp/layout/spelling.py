"""The C++ type that stores each Python type, and the structs that those types need."""

import ast
from collections.abc import Iterator

from ojpack.analysis.names.index import Index
from ojpack.analysis.values.typed_program import Copy
from ojpack.analysis.values.types import (
    NEVER,
    UNKNOWN,
    Class,
    Container,
    Function,
    Instance,
    Method,
    Plain,
    Recursive,
    Standard,
    Tuple,
    Type,
    Union,
    members,
)
from ojpack.cpp.code.names import Names, cpp_name
from ojpack.cpp.layout.closures import Closures
from ojpack.cpp.layout.kinds import NUMBER, is_optional, without_none
from ojpack.cpp.library.rows import spelled_type
from ojpack.cpp.refusal import Obstacle


class UnknownType(Exception):
    """The analysis has its own obstacle for the place where this type arose."""


class Spelling:
    def __init__(self, index: Index, closures: Closures, names: Names) -> None:
        self._index = index
        self._closures = closures
        self._names = names
        self.instances: dict[Instance, str] = {}
        self.frames: dict[Copy, str] = {}
        # The structs of functions and of containers that hold themselves.
        self.others: dict[Type, str] = {}
        # Their definitions, each after those that it holds by value.
        self.definitions: list[str] = []

    def of(self, type_: Type) -> str:
        if type_ == UNKNOWN:
            raise UnknownType
        match type_:
            case Union():
                return self._union(type_)
            case Tuple(parts):
                return f"py::Tuple<{', '.join(map(self.of, parts))}>"
            case Instance():
                return f"py::Ref<{self.struct(type_)}>"
            case Plain(name):
                return self._builtin(name, ())
            case Container("Cache", (key, result)):
                return f"py::Cache<{self.of(key)}, {self.of(result)}>"
            case Container("array", (Union() as item,)) if item != NEVER:
                raise Obstacle(
                    "the C++ can't mix arrays of integers with arrays of floats",
                    "Use lists, or one type code for all.",
                )
            case Container(kind, parts):
                return self._builtin(kind, parts)
        if type_ not in self.others:
            self.others[type_] = self._names.invented(self._hint(type_))
            start, definition = len(self.definitions), self._definition(type_)
            if isinstance(type_, Recursive) and start < len(self.definitions):
                # The structs inside it may name it, as two kinds of node do.
                self.definitions.insert(start, f"struct {self.others[type_]};")
            self.definitions.append(definition)
        return self.others[type_]

    def _union(self, type_: Union) -> str:
        if type_ == NEVER:
            return "py::Never"
        if type_ == NUMBER:
            return "py::Number<Int>"
        if is_optional(type_):
            return f"py::Optional<{self.of(without_none(type_))}>"
        spelled = list(map(self.of, members(type_)))
        if len(set(spelled)) < len(spelled):  # C++ tells the members apart by type
            raise Obstacle(
                f"the C++ can't keep a value of type {type_}",
                'Use one type for all, such as `array("B")` in place of a bytearray.',
            )
        return f"py::Union<{', '.join(spelled)}>"

    def _builtin(self, name: str, parts: tuple[Type, ...]) -> str:
        if spelled := spelled_type(name, list(map(self.of, parts))):
            return spelled
        raise Obstacle(
            f"the C++ can't keep a value of type {name}",
            "Use the value where it is made, or keep its parts in a tuple.",
        )

    def struct(self, instance: Instance) -> str:
        if instance not in self.instances:
            self.instances[instance] = self._names.of_type(instance.name)
        return self.instances[instance]

    def frame(self, copy: Copy) -> str:
        if copy not in self.frames:
            self.frames[copy] = self._names.invented(f"{name_of(copy.node)}_frame")
        return self.frames[copy]

    def has_frame(self, copy: Copy | None) -> bool:
        return copy is not None and copy.node in self._closures.framed

    def uses_frame(self, definition: ast.AST, parent: Copy | None) -> bool:
        """Whether this function is a method of its parent's frame."""
        is_method = isinstance(self._index.parents.get(definition), ast.ClassDef)
        return self.has_frame(parent) and not is_method

    def is_known(self, type_: Type) -> bool:
        """Whether the type has one value only, which then needs no storing."""
        if isinstance(type_, Method):
            return self.is_known(type_.receiver)
        if isinstance(type_, Function):
            return not any(self.fields(type_))
        return isinstance(type_, Standard | Class)

    def fields(self, function: Function) -> Iterator[tuple[str, Type | Copy]]:
        """What a value of this function holds: a frame, and some defaults."""
        if self.uses_frame(function.definition, function.parent):
            yield "frame", function.parent
        for parameter, default in self.kept_defaults(function):
            yield f"{cpp_name(parameter)}_default", function.parent.type_of(default)

    def kept_defaults(self, function: Function) -> list[tuple[str, ast.expr]]:
        """Those that differ from one value of the function to the next."""
        if self.is_made_once(function):
            return []
        return [
            (parameter, default)
            for parameter, default in defaults_of(function.definition).items()
            if not is_literal(default)
        ]

    def is_made_once(self, function: Function) -> bool:
        node = function.definition
        if isinstance(self._index.parents[node], ast.ClassDef):
            return True
        scope = self._index.scopes.opened_by[node].parent
        assert scope is not None
        is_top_level = all(each.kind in ("module", "class") for each in scope.chain())
        return is_top_level and not self._index.loops(node)

    def _hint(self, type_: Type) -> str:
        match type_:
            case Function(definition) | Method(_, Function(definition)):
                return f"{name_of(definition)}_function"
            case Method(_, str(name)) | Standard(name):
                return f"{name.rpartition('.')[2]}_function"
            case Class(_, name):
                return f"{name}_class"
        return "Nested"

    def _definition(self, type_: Type) -> str:
        name = self.others[type_]
        if isinstance(type_, Recursive):
            base = self.of(type_.container)
            members = (
                f"{name}() = default;\n  {name}({base} inner) : {base}(inner) {{}}"
            )
            return f"struct {name} : {base} {{\n  {members}\n}};"
        if self.is_known(type_):
            return f"struct {name} : py::Unit {{}};"
        if isinstance(type_, Method):
            return f"struct {name} {{ {self.of(type_.receiver)} self; }};"
        assert isinstance(type_, Function)
        fields = " ".join(
            f"{self._field(held)} {field};" for field, held in self.fields(type_)
        )
        return f"struct {name} {{ {fields} }};"

    def _field(self, held: Type | Copy) -> str:
        return (
            f"py::Ref<{self.frame(held)}>" if isinstance(held, Copy) else self.of(held)
        )


def name_of(node: ast.AST) -> str:
    return node.name if isinstance(node, ast.FunctionDef) else "lambda"


def defaults_of(function: ast.FunctionDef | ast.Lambda) -> dict[str, ast.expr]:
    given = function.args
    positional = [*given.posonlyargs, *given.args]
    optional = positional[len(positional) - len(given.defaults) :]
    pairs = [*zip(optional, given.defaults), *zip(given.kwonlyargs, given.kw_defaults)]
    return {parameter.arg: default for parameter, default in pairs if default}


def is_literal(node: ast.expr) -> bool:
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return isinstance(node.operand, ast.Constant)
    return isinstance(node, ast.Constant)
