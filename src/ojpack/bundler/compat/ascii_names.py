"""ASCII spellings for the identifiers whose text the program can't see."""

import ast
import keyword
import re

from ojpack.bundler.analysis.scopes import analyse_scopes, parameters
from ojpack.bundler.analysis.standard_library import BUILTIN_NAMES, star_names
from ojpack.bundler.compat.transliteration import transliterate

# With one of these, a program can reach any name as text.
_REFLECTION = re.compile(
    r"\b(globals|locals|vars|dir|eval|exec|inspect|pickle|modules|_getframe|__main__\."
    r"|__dict__|__code__|__annotations__|__kwdefaults__)\b"
)
_ATTRIBUTE_REFLECTION = re.compile(
    r"\b((get|set|has|del)attr|__(get|set|del)attr(ibute)?__|attrgetter|methodcaller"
    r"|namedtuple|Namespace|SimpleNamespace|Enum)\b"
)


def ascii_names(text: str, tree: ast.Module, shown: set[str]) -> dict[str, str]:
    """{name: new name}. A name changes everywhere or nowhere; none of `shown` does."""
    if _REFLECTION.search(text):
        return {}
    scopes = analyse_scopes(tree)
    variables = {found.name for found in scopes.occurrences}
    attributes: set[str] = set()
    visible = set(shown)
    strings = []
    reads_names = re.search(r"[.'\"]__(qual)?name__", text)
    taken = {*re.findall(r"\w+", text), *keyword.kwlist, *BUILTIN_NAMES}
    definitions: dict[str, list[ast.AST]] = {}
    for found in scopes.occurrences:
        node = found.node
        if found.action == "bind":
            definitions.setdefault(found.name, []).append(node)
        if found.scope.kind == "class" and found.action != "read":
            # A field may show in the `repr` of a dataclass or an enumeration.
            (attributes if isinstance(node, ast.FunctionDef) else visible).add(
                found.name
            )
        is_function = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        if isinstance(node, ast.ClassDef | ast.alias) or (is_function and reads_names):
            visible.add(found.name)
    for node in scopes.parents:
        if isinstance(node, ast.Attribute):
            attributes.add(node.attr)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            strings.append(node.value)
        elif isinstance(node, ast.ImportFrom):
            taken |= star_names(node.module or "") or set()
            visible.update(alias.name for alias in node.names)
        elif isinstance(node, ast.Call):
            callees = definitions.get(getattr(node.func, "id", ""), [node])
            for argument in node.keywords:
                if argument.arg is None:
                    visible.update(
                        n for n in variables if _is_parameter(definitions, n)
                    )
                elif not all(_takes(callee, argument.arg) for callee in callees):
                    visible.add(argument.arg)
    in_strings = set(re.findall(r"\w+", " ".join(strings)))
    visible |= (
        attributes if _ATTRIBUTE_REFLECTION.search(text) else attributes & in_strings
    )
    renamed = {}
    for name in sorted((variables | attributes) - visible):
        if not name.isascii() and "__" not in name:
            spelling = re.sub(r"\W", "", transliterate(name))
            while spelling in taken or not spelling.isidentifier():
                spelling = spelling + "_" if spelling.isidentifier() else "v" + spelling
            taken.add(spelling)
            renamed[name] = spelling
    return renamed


def _is_parameter(definitions: dict[str, list[ast.AST]], name: str) -> bool:
    return any(isinstance(node, ast.arg) for node in definitions.get(name, ()))


def _takes(callee: ast.AST, name: str) -> bool:
    if not isinstance(callee, ast.FunctionDef) or callee.decorator_list:
        return False
    return not callee.args.kwarg and any(p.arg == name for p in parameters(callee))
