"""The places where a module imports another."""

import ast
from collections.abc import Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ojpack.bundler.analysis.module import Module
from ojpack.bundler.analysis.standard_library import (
    portable_star_names,
    star_names,
    table_row,
)

IMPORT_FUNCTIONS = (
    "importlib.import_module",
    "importlib.__import__",
    "builtins.__import__",
)
IMPORT_ERRORS = {"ImportError", "ModuleNotFoundError"}


class ImportSite(NamedTuple):
    """One name of an import statement, or a call that imports a literal name."""

    node: ast.alias | ast.Call
    # The import statement, or the call again.
    holder: ast.stmt | ast.Call
    # Absolute, unless a relative import climbs too high.
    target: str
    # What a `from` import takes; None for the module itself.
    attribute: str | None
    # The module that `import a.b` or `__import__("a.b")` gives is `a`.
    gives_top: bool
    # Whether it runs once, for certain, before the rest of its top-level statement.
    eager: bool
    # Whether a `try` around it survives a missing module.
    guarded: bool

    @property
    def top(self) -> str:
        return self.target.partition(".")[0] or self.target

    def loads(self) -> list[str]:
        """The target's packages, outermost first, and the target."""
        words = self.target.split(".")
        return [".".join(words[:end]) for end in range(1, len(words) + 1)]

    def is_portable(self) -> bool:
        """Whether it is a standard import that works on every version and system."""
        return (
            star_names(self.target) is not None
            and all(map(_is_everywhere, self.loads()))
            and self.attribute in (None, "*", *portable_star_names(self.target))
        )


def _is_everywhere(module: str) -> bool:
    added, *limits = table_row("availability", module) or ["-"]
    return set(limits) <= {"-"} and (added == "-" or int(added) <= 8)


_known: WeakKeyDictionary[Module, list[ImportSite]] = WeakKeyDictionary()


def import_sites(module: Module) -> list[ImportSite]:
    if module not in _known:
        sites = [*_statement_sites(module), *_call_sites(module)]
        _known[module] = sorted(sites, key=lambda s: (s.node.lineno, s.node.col_offset))
    return _known[module]


def _statement_sites(module: Module) -> Iterator[ImportSite]:
    statements: list[ast.Import | ast.ImportFrom] = [*module.nodes(ast.Import)]
    statements += module.nodes(ast.ImportFrom)
    for statement in statements:
        eager = module.scopes.parents[statement] is module.tree
        guarded = _is_guarded(module, statement)
        for alias in statement.names:
            if isinstance(statement, ast.ImportFrom):
                written = "." * statement.level + (statement.module or "")
                target, attribute = absolute_name(written, module.package), alias.name
            else:
                target, attribute = alias.name, None
            gives_top = attribute is None and alias.asname is None
            yield ImportSite(
                alias, statement, target, attribute, gives_top, eager, guarded
            )


def _call_sites(module: Module) -> Iterator[ImportSite]:
    if (
        "import_module" not in module.source.text
        and "__import__" not in module.source.text
    ):
        return
    for call in module.nodes(ast.Call):
        function = module.qualified(call.func)
        if function in IMPORT_FUNCTIONS and (target := _literal_target(module, call)):
            parent = module.scopes.parents[call]
            eager = (
                isinstance(parent, (ast.Assign, ast.Expr))
                and module.scopes.parents[parent] is module.tree
            )
            gives_top = function != IMPORT_FUNCTIONS[0]
            guarded = _is_guarded(module, call)
            yield ImportSite(call, call, target, None, gives_top, eager, guarded)


def _literal_target(module: Module, call: ast.Call) -> str | None:
    def text(node: ast.expr) -> str | None:
        if isinstance(node, ast.Name):
            return {"__package__": module.package, "__name__": module.name}.get(node.id)
        value = getattr(node, "value", None)
        return value if isinstance(node, ast.Constant) and type(value) is str else None

    takes_package = module.qualified(call.func) == IMPORT_FUNCTIONS[0]
    texts = [text(node) for node in (*call.args, *(k.value for k in call.keywords))]
    if not call.args or len(texts) > 1 + takes_package or None in texts:
        return None
    return absolute_name(texts[0] or "", texts[-1] or "" if len(texts) > 1 else "")


def absolute_name(written: str, package: str) -> str:
    name = written.lstrip(".")
    level = len(written) - len(name)
    words = package.split(".") if package else []
    if level == 0 or level > len(words):
        return written
    return ".".join(filter(None, [*words[: len(words) - level + 1], name]))


def caught_names(handler: ast.ExceptHandler) -> set[str]:
    if handler.type is None:
        return {"BaseException"}
    return {node.id for node in ast.walk(handler.type) if isinstance(node, ast.Name)}


def _is_guarded(module: Module, node: ast.AST) -> bool:
    catching = IMPORT_ERRORS | {"Exception", "BaseException"}
    for parent, child in module.ancestors(node):
        if isinstance(parent, (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)):
            return False
        if isinstance(parent, ast.Try) and child in parent.body:
            for handler in parent.handlers:
                if caught_names(handler) & catching:
                    return not isinstance(handler.body[-1], ast.Raise)
        if isinstance(parent, ast.With) and child in parent.body:
            for item in parent.items:
                call = item.context_expr
                if isinstance(call, ast.Call):
                    names = {getattr(argument, "id", "") for argument in call.args}
                    suppresses = module.qualified(call.func) == "contextlib.suppress"
                    if suppresses and names & catching:
                        return True
    return False
