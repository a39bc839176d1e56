"""The ways in which a program could notice how it is written."""

import ast
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ojpack.bundler.analysis.standard_library import BUILTIN_NAMES
from ojpack.bundler.optimize.program import Program

_REFLECTIVE_MODULES = {"builtins", "__main__", "inspect", "importlib", "runpy", "code"}
_REFLECTIVE_MODULES |= {"timeit", "cProfile", "profile", "trace", "pdb", "doctest"}
_REFLECTIVE_MODULES |= {"unittest", "dis", "ctypes", "pkgutil", "pydoc", "tracemalloc"}
_REFLECTIVE_WORDS = {"modules", "__builtins__", "__globals__", "__code__", "_getframe"}
_REFLECTIVE_WORDS |= {"__closure__", "__self__", "tb_frame", "gi_frame", "cr_frame"}
_REFLECTIVE_WORDS |= {"f_globals", "f_locals", "f_back", "settrace", "setprofile"}
_REFLECTIVE_WORDS |= {"extract_stack", "format_stack", "print_stack", "walk_stack"}
_REFLECTIVE_WORDS |= {"get_objects", "get_referrers", "getrefcount", "_current_frames"}
_REFLECTIVE_WORDS |= {"get_type_hints", "__annotations__", "RecursionError"}
_ERROR_READERS = {
    "exc_info",
    "exception",
    "excepthook",
    "format_exc",
    "format_exception",
}
_ERROR_READERS |= {"UnboundLocalError", "__context__", "futures"}


@lru_cache(maxsize=1)
def outside_words(program: Program) -> dict[str, Any]:
    """{word: a node} for what the program may take from Python or its library."""
    words: dict[str, Any] = {}
    for node in program.nodes(ast.Attribute):
        words.setdefault(node.attr, node)
    for call in program.nodes(ast.Call):
        if getattr(call.func, "id", "") in ("getattr", "setattr") and call.args[1:]:
            words.setdefault(str(getattr(call.args[1], "value", "")), call)
    for node in program.nodes(ast.alias):
        words.setdefault(node.name, node)
    for node, found in program.scopes.names.items():
        is_own = (
            program.writes[found.owner, found.name] and found.name not in BUILTIN_NAMES
        )
        if found.is_global and (not is_own or program.may_be_starred(found.name)):
            words.setdefault(found.name, node)
    return {**imported_modules(program), **words}


def imported_modules(program: Program) -> dict[str, Any]:
    named = [(a.name, node) for node in program.nodes(ast.Import) for a in node.names]
    named += [(node.module or "", node) for node in program.nodes(ast.ImportFrom)]
    for call in program.nodes(ast.Call):
        if getattr(call.func, "id", "") == "__import__" and call.args:
            named.append((str(getattr(call.args[0], "value", "")), call))
    return {name.partition(".")[0]: node for name, node in reversed(named)}


def mentions(program: Program, words: set[str]) -> bool:
    return not words.isdisjoint(outside_words(program))


def reflection(program: Program) -> Iterator[tuple[str, Any]]:
    """What lets the program reach its variables, or its frames, other than by name."""
    for name, node in imported_modules(program).items():
        if name in _REFLECTIVE_MODULES:
            yield name, node
    for word, node in outside_words(program).items():
        if word in _REFLECTIVE_WORDS:
            yield word, node
    for node, found in program.scopes.names.items():
        may_be_builtin = found.is_global or found.may_read_global
        if may_be_builtin and found.action == "read" and _is_reflective(program, node):
            yield node.id, node


def _is_reflective(program: Program, name: ast.Name) -> bool:
    parent = program.parents[name]
    arguments = parent.args if getattr(parent, "func", None) is name else []
    if name.id in ("globals", "locals", "vars", "dir", "breakpoint"):
        is_safe = bool(arguments) and not isinstance(arguments[0], ast.Starred)
    elif name.id in ("eval", "exec"):
        is_safe = bool(arguments and arguments[1:]) and isinstance(
            arguments[1], ast.Dict
        )
    elif name.id == "__import__":
        is_safe = bool(arguments) and isinstance(arguments[0], ast.Constant)
    else:
        return False
    # `dir` is a common name for a list of directions.
    is_data = isinstance(
        parent, ast.Subscript | ast.For | ast.comprehension | ast.Compare | ast.BinOp
    )
    return not (is_safe or is_data or name in program.bound_reads)


def examines_errors(program: Program, *kinds: str) -> bool:
    """Whether it may look at the type or the text of an error of these kinds."""
    if mentions(program, _ERROR_READERS) or defines(program, "__exit__", "__aexit__"):
        return True
    for handler in program.nodes(ast.ExceptHandler):
        names = [node for node in ast.walk(handler) if isinstance(node, ast.Name)]
        if any(name.id == handler.name for name in names):
            for caught in getattr(handler.type, "elts", [handler.type]):
                word = getattr(caught, "id", "")
                is_known = word in BUILTIN_NAMES and program.is_builtin(caught, word)
                if not is_known or word in (*kinds, "Exception", "BaseException"):
                    return True
    return False


def defines(program: Program, *methods: str) -> bool:
    """Whether some class of the program may have one of these methods."""
    named = [found.name for found in program.scopes.occurrences]
    named += [n.attr for n in program.nodes(ast.Attribute) if type(n.ctx) is ast.Store]
    named += [node.value for node in program.nodes(ast.Constant)]
    return any(name in methods for name in named if isinstance(name, str))


def has_finalisers(program: Program) -> bool:
    """Whether it may notice when an object dies."""
    if defines(program, "__del__") or mentions(program, {"weakref", "tempfile"}):
        return True
    # A generator that dies half-way runs its `finally` blocks.
    for pause in program.nodes(ast.Yield, ast.YieldFrom, ast.Await):
        for parent, _ in program.ancestors(pause):
            if isinstance(parent, ast.FunctionDef | ast.AsyncFunctionDef):
                break
            if isinstance(parent, ast.With | ast.AsyncWith) or _catches_exit(parent):
                return True
    return False


def _catches_exit(node: ast.AST) -> bool:
    caught = [
        ast.unparse(h.type) if h.type else "BaseException"
        for h in getattr(node, "handlers", ())
    ]
    is_wide = any("BaseException" in text or "GeneratorExit" in text for text in caught)
    return is_wide or bool(getattr(node, "finalbody", None))
