"""What running a `def`, a `class` or an `import` does. Their bodies come later."""

import ast

from ojpack.analysis.values.types import Class, Function, Standard
from ojpack.cpp.code.values import Effect, of_parts
from ojpack.cpp.layout.closures import function_around
from ojpack.cpp.layout.purity import CACHES
from ojpack.cpp.layout.shared_classes import changing_member
from ojpack.cpp.lowering.constructs.expressions import function_value
from ojpack.cpp.lowering.operations.attributes import standard_value
from ojpack.cpp.lowering.operations.caches import (
    cache_of,
    cache_size,
    copies_of,
    is_cached,
)
from ojpack.cpp.lowering.state.body import Body
from ojpack.cpp.lowering.state.variables import bind, is_stored
from ojpack.cpp.refusal import Obstacle

# The translation reads these where the function is called.
_MARKS = (
    *CACHES,
    "builtins.staticmethod",
    "builtins.classmethod",
    "builtins.property",
    "functools.wraps",
    "abc.abstractmethod",
    "typing.final",
    "typing.override",
)
_CLASS_MARKS = ("dataclasses.dataclass", "functools.total_ordering", "typing.final")
_UNSUPPORTED_METHODS = """__class_getitem__ __del__ __delattr__ __get__ __getattr__
    __getattribute__ __init_subclass__ __new__ __set__
    __setattr__""".split()


def define_function(body: Body, node: ast.FunctionDef) -> None:
    own = [each for each in node.decorator_list if not _is_mark(body, each, _MARKS)]
    decorators = body.values(own)
    value = function_value(body, node)
    assert isinstance(value.type, Function)
    if is_cached(body, node) and copies_of(body, value.type):
        last = node.decorator_list[-1]
        if own and not _is_mark(body, last, CACHES):
            raise Obstacle(
                "the C++ can't cache a decorated function",
                "Put `@cache` directly above the `def`.",
            )
        reads = body.index.defined[node].reads
        if body.index.loops(node) and (own or not all(map(body.index.call_of, reads))):
            raise Obstacle(
                f"each round makes a cached `{node.name}` that may be kept, "
                "but the C++ has one cache for all",
                "Move the body of the loop into a function.",
            )
        text = f"{cache_of(body, value).text}.reset({cache_size(body, node)});"
        body.emit(text, Effect.WRITES)
    for decorator, place in reversed(list(zip(decorators, own))):
        value = body.call(decorator, [value], place)
    if not any(_is_accessor(body, each) for each in node.decorator_list):
        bind(body, body.copy.variable(node), value)


def _is_accessor(body: Body, decorator: ast.expr) -> bool:
    is_setter = isinstance(decorator, ast.Attribute) and decorator.attr == "setter"
    return is_setter or body.index.qualified(decorator) == "builtins.property"


def _is_mark(body: Body, decorator: ast.expr, marks: tuple[str, ...]) -> bool:
    function = decorator.func if isinstance(decorator, ast.Call) else decorator
    is_accessor = marks is _MARKS and _is_accessor(body, decorator)
    return is_accessor or body.index.qualified(function) in marks


def define_class(body: Body, node: ast.ClassDef) -> None:
    program = body.program
    for base in program.classes.standard_bases(node):
        if not base.endswith(
            ("Error", "Exception", "NamedTuple", "namedtuple", "tuple")
        ):
            raise Obstacle(
                f"the C++ can't inherit from `{base.removeprefix('builtins.')}`",
                "Keep that value in an attribute, and inherit from nothing.",
            )
    if node.keywords or not all(
        _is_mark(body, n, _CLASS_MARKS) for n in node.decorator_list
    ):
        raise Obstacle(
            "the C++ has no metaclass, and no class decorator but `@dataclass`",
            "Write the class plainly.",
        )
    scope = body.index.scopes.opened_by[node]
    if program.classes.decorator(node, "functools.total_ordering"):
        if not program.classes.defines(node, "__lt__"):
            raise Obstacle("`total_ordering` has no `__lt__` here", "Define `__lt__`.")
    for name in sorted(scope.locals.intersection(_UNSUPPORTED_METHODS)):
        raise Obstacle(f"the C++ has no `{name}`", "Use an ordinary method.")
    for inner in ast.walk(node):
        if isinstance(inner, ast.Name) and _is_outer_local(body, node, inner):
            raise Obstacle(
                f"this class uses `{inner.id}` of the function around it",
                "Move the class to the top level, and pass the value to it.",
                inner,
            )
    if member := changing_member(program.typed, node):
        raise Obstacle(
            "this class is made more than once, but the C++ keeps one value here",
            "Move the class to the top level, or set an attribute in `__init__`.",
            member,
        )
    has_docstring = ast.get_docstring(node) is not None
    body.statements(node.body[has_docstring:])
    bind(body, body.copy.variable(node), of_parts(Class(node, node.name)))


def _is_outer_local(body: Body, class_: ast.ClassDef, name: ast.Name) -> bool:
    symbol = body.index.symbol(name)
    owner = function_around(symbol.scope)
    is_outside = owner.kind == "function" and body.index.holds(owner.node, class_)
    is_known = all(isinstance(n.node, ast.ClassDef | ast.alias) for n in symbol.writes)
    return is_outside and not is_known and symbol in body.program.closures.captured


def import_names(body: Body, node: ast.Import | ast.ImportFrom) -> None:
    """A name that is only ever imported is looked up where it is read."""
    for alias in node.names:
        if not (symbol := body.index.defined.get(alias)):
            continue
        [write] = (each for each in symbol.writes if each.node is alias)
        [name] = body.index.given_by(write)
        variable = body.copy.variable(alias)
        if not all(isinstance(each.node, ast.alias) for each in symbol.writes):
            if is_stored(body, variable):
                bind(body, variable, standard_value(body, str(name), node))
        elif variable in body.program.variables.checked:
            bind(body, variable, of_parts(Standard(str(name))))
