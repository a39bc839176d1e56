"""What typeshed, as mypy ships it, says that each system and version has."""

import ast
from functools import cache
from importlib.resources import files
from types import SimpleNamespace

STUBS = files("mypy") / "typeshed" / "stdlib"


@cache
def _stub(module):
    path = module.replace(".", "/")
    for file in (STUBS / f"{path}.pyi", STUBS / path / "__init__.pyi"):
        if file.is_file():
            return ast.parse(file.read_text(encoding="utf-8"))
    return None


@cache
def stub_names(module, platform, minor):
    """The public names of `module` on that system, or None where it has no stub."""
    tree = _stub(module)
    if tree is None:
        return None
    system = SimpleNamespace(platform=platform, version_info=(3, minor, 99))
    return frozenset(n for n in _defined(tree.body, system) if not n.startswith("_"))


def _defined(body, system):
    for node in body:
        if isinstance(node, ast.If):
            holds = eval(ast.unparse(node.test), {"sys": system})
            yield from _defined(node.body if holds else node.orelse, system)
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = getattr(node, "targets", None) or [node.target]
            yield from (t.id for t in targets if isinstance(t, ast.Name))
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                if alias.name == "*" and not node.level:
                    minor = system.version_info[1]
                    yield from stub_names(node.module, system.platform, minor) or ()
                elif alias.asname == alias.name:
                    yield alias.name
