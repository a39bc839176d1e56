"""Code that reaches globals or modules by names that exist only as it runs."""

import ast
from collections.abc import Iterator, Mapping

from ojpack.bundler.analysis.import_sites import IMPORT_FUNCTIONS, import_sites
from ojpack.bundler.analysis.module import MAIN, Module
from ojpack.bundler.load.simplify.annotations import FIELD_MARKERS, annotations_in

Reflections = Mapping[str, list[tuple[ast.AST, str]]]
_NAMESPACE = "reaches globals by name"
_LOOKUPS = (
    "builtins.globals",
    "builtins.modules",  # after `from sys import *`
    "builtins.__spec__",
    "builtins.__loader__",
    "builtins.__path__",
    "sys.modules",
    "sys.meta_path",
    "importlib.reload",
    "importlib.util.find_spec",
    "inspect.getmodule",
    "runpy.run_module",
    "cProfile.run",
    "profile.run",
    "doctest.testmod",
    "unittest.main",
    "enum.global_enum",
)
_FRAME_ATTRIBUTES = ("__globals__", "f_globals", "f_locals")
EVALUATORS = frozenset(
    ["get_type_hints", "get_annotations", "singledispatch", "singledispatchmethod"]
)


def reflections(module: Module, evaluates_hints: bool) -> Iterator[tuple[ast.AST, str]]:
    """Each such construct, with what it does."""
    for node in module.nodes(ast.Name, ast.Attribute):
        name = module.qualified(node) or ""
        if (
            getattr(node, "attr", None) in _FRAME_ATTRIBUTES
            or name.endswith(_LOOKUPS)
            or _is_inline_lookup(node)
            or (name.startswith("builtins.") and _sees_own_globals(module, node, name))
        ):
            yield _with_call(module, node), _NAMESPACE
    for call in computed_imports(module):
        yield call, "imports by a computed name"
    for site in import_sites(module):
        if site.top == MAIN:
            yield site.node, _NAMESPACE
    for _, annotation in annotations_in(module):
        for text in ast.walk(annotation):
            if isinstance(text, ast.Constant) and isinstance(text.value, str):
                if evaluates_hints or FIELD_MARKERS.match(text.value):
                    yield text, "is an annotation that is looked up by name"


def computed_imports(module: Module) -> Iterator[ast.AST]:
    literal = {site.node for site in import_sites(module)}
    for node in module.nodes(ast.Name, ast.Attribute):
        if module.qualified(node) in (*IMPORT_FUNCTIONS, "builtins.import_module"):
            if (call := _with_call(module, node)) not in literal:
                yield call


def _is_inline_lookup(node: ast.AST) -> bool:
    match node:
        case ast.Attribute(ast.Call(_, [ast.Constant(str(imported))]), attribute):
            return f"{imported}.{attribute}" in _LOOKUPS
    return False


def _may_be_none(module: Module, node: ast.expr) -> bool:
    found = module.scopes.names.get(node)
    bindings = module.bindings.get((found.owner, found.name), ()) if found else ()
    return isinstance(node, ast.Constant) or any(
        isinstance(binding.node, ast.arg) for binding in bindings
    )


def is_eval(module: Module, node: ast.AST) -> bool:
    return module.qualified(getattr(node, "func", node)) == "builtins.eval"


def _with_call(module: Module, node: ast.AST) -> ast.AST:
    parent = module.scopes.parents[node]
    return parent if isinstance(parent, ast.Call) and parent.func is node else node


def _sees_own_globals(module: Module, node: ast.AST, name: str) -> bool:
    call = _with_call(module, node)
    arguments = call.args if isinstance(call, ast.Call) else []
    found = module.scopes.names.get(node)
    is_top_level = found is not None and found.scope.kind in ("module", "comprehension")
    match name.removeprefix("builtins."):
        case "eval" | "exec":
            return len(arguments) < 2 or _may_be_none(module, arguments[1])
        case "locals" | "vars" | "dir":
            return not arguments and is_top_level
        case "__annotations__":
            return found is not None and found.scope.kind != "class"
    return False
