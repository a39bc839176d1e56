"""What a program does to its standard streams, beyond reading and printing text."""

import ast
from collections.abc import Iterator
from typing import Any

from ojpack.bundler.optimize.observers import (
    has_finalisers,
    imported_modules,
    outside_words,
)
from ojpack.bundler.optimize.program import Program, Skipped

# With these, the moment of a flush decides the order of the output, or its loss.
_PROCESS_MODULES = {"subprocess", "multiprocessing", "concurrent", "signal", "pty"}
_PROCESS_MODULES |= {"faulthandler", "fileinput", "posix", "nt", "asyncio"}
_BYPASSES = {"__stdout__", "__stdin__", "redirect_stdout", "redirect_stderr", "_exit"}
_BYPASSES |= {"fdopen", "FileIO", "dup", "dup2", "fork", "system", "popen", "abort"}
_BYPASSES |= {"kill", "execv", "execl", "execvp", "execlp", "writev", "sendfile"}
_PLAIN_USES = {
    "stdin": {"read", "readline", "readlines", "buffer", "fileno", "isatty"},
    "stdout": {"write", "writelines", "flush"},
    "stderr": {"write", "writelines", "flush"},
}


def require_plain_streams(program: Program) -> None:
    """Skip unless the streams are ordinary text files, written through one buffer."""
    if has_finalisers(program):
        raise Skipped("a finaliser may read or print after the globals are gone")
    for what, node in _unusual_uses(program):
        raise Skipped(f"the program works on its streams through `{what}`", node)


def writes_files(program: Program) -> bool:
    return any(opens_for_writing(call) for call in program.nodes(ast.Call))


def opens_for_writing(call: ast.Call) -> bool:
    if _callee(call) != "open":
        return False
    modes = [
        *call.args[1:2],
        *(k.value for k in call.keywords if k.arg in ("mode", None)),
    ]
    modes += [argument for argument in call.args if isinstance(argument, ast.Starred)]
    return any(getattr(mode, "value", None) not in ("r", "rt", "rb") for mode in modes)


def _callee(call: ast.Call) -> str:
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def _unusual_uses(program: Program) -> Iterator[tuple[str, Any]]:
    modules, words = imported_modules(program), outside_words(program)
    yield from ((name, modules[name]) for name in sorted(_PROCESS_MODULES & {*modules}))
    yield from ((word, words[word]) for word in sorted(_BYPASSES & {*words}))
    if "os" in modules and "write" in words:
        for node in program.nodes(ast.Attribute, ast.Name):
            if _spelling(program, node) == "write" and not _is_on_a_stream(
                program, node
            ):
                yield "os.write", node
    for call in program.nodes(ast.Call):
        if opens_for_writing(call):
            path = getattr(call.args[0], "value", None) if call.args else None
            if not isinstance(path, str) or path.startswith(("/dev", "/proc", "CON")):
                yield "open", call
        if _callee(call) in ("getattr", "setattr") and any(
            getattr(name, "value", None) in (*_PLAIN_USES,) for name in call.args[1:2]
        ):
            yield _callee(call), call
    for node in program.nodes(ast.Attribute, ast.Name):
        stream = _spelling(program, node)
        if stream in _PLAIN_USES and not _is_plain_use(program, node, stream):
            yield f"sys.{stream}", node


def _spelling(program: Program, node: Any) -> str:
    """The name that an attribute or an imported variable has in its module."""
    if not isinstance(node, ast.Name):
        return getattr(node, "attr", "")
    found = program.scopes.names[node]
    writes = program.writes[found.owner, found.name]
    for write in writes:
        if isinstance(write.node, ast.alias):
            return write.node.name
    return "" if writes and not program.may_be_starred(node.id) else node.id


def _is_on_a_stream(program: Program, node: ast.AST) -> bool:
    return (
        isinstance(node, ast.Attribute)
        and _spelling(program, node.value) in _PLAIN_USES
    )


def _is_plain_use(program: Program, node: Any, stream: str) -> bool:
    parent = program.parents[node]
    if not isinstance(node.ctx, ast.Load):
        return isinstance(node, ast.Name) or _is_redirection(program, node, parent)
    if isinstance(parent, ast.Attribute):
        return isinstance(parent.ctx, ast.Load) and parent.attr in _PLAIN_USES[stream]
    if isinstance(parent, ast.keyword):
        return parent.arg == "file" and _callee(program.parents[parent]).startswith(
            "print"
        )
    is_argument = isinstance(parent, ast.Call) and program.is_builtin(
        parent.func, "map", "next", "iter", "list", "enumerate", "zip"
    )
    return is_argument or getattr(parent, "iter", None) is node


def _is_redirection(program: Program, node: ast.Attribute, statement: ast.AST) -> bool:
    """`sys.stdin = open("input.txt")`, and the like."""
    match statement:
        case ast.Assign(
            [_], ast.Call(func, [_] | [_, ast.Constant("r" | "w" | "rt" | "wt")], [])
        ):
            is_early = node.attr == "stdin" or program.is_top_level(node)
            return is_early and program.is_builtin(func, "open")
    return False
