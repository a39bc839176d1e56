"""What a program does to its standard streams, beyond reading and printing text."""

import ast
from collections.abc import Iterator

from ojpack.bundler.analysis.index import Index
from ojpack.bundler.analysis.observation import Observation

# With these, the moment of a flush decides the order of the output, or its loss.
_BYPASSES = """
    subprocess multiprocessing concurrent signal pty faulthandler fileinput posix nt
    asyncio sys.__stdout__ sys.__stdin__ contextlib.redirect_stdout
    contextlib.redirect_stderr io.FileIO os._exit os.write os.fdopen os.dup os.dup2
    os.fork os.system os.popen os.abort os.kill os.execv os.execl os.execvp os.execlp
    os.writev os.sendfile
""".split()
_PLAIN_METHODS = {
    "stdin": {"read", "readline", "readlines", "buffer", "fileno", "isatty"},
    "stdout": {"write", "writelines", "flush"},
    "stderr": {"write", "writelines", "flush"},
}


def unusual_uses(seen: Observation) -> Iterator[tuple[str, ast.AST]]:
    """What makes the streams more than text files, each written through one buffer."""
    if found := seen.use_of(*_BYPASSES):
        yield found
    for call in opened_for_writing(seen.index):
        match call.args:
            case [ast.Constant(str(path)), *_]:
                if not path.startswith(("/dev", "/proc", "CON")):
                    continue
        yield "open", call
    for stream, methods in _PLAIN_METHODS.items():
        nodes = seen.references.get(f"sys.{stream}", [])
        if found := seen.use_of(f"sys.{stream}"):
            nodes = nodes or [found[1]]
        for node in [*nodes, *seen.references.get(f".{stream}", ())]:
            if isinstance(node, ast.Call) or (
                node in nodes and not _is_plain_use(seen.index, node, methods)
            ):
                yield f"sys.{stream}", node


def opened_for_writing(index: Index) -> Iterator[ast.Call]:
    for call in index.nodes(ast.Call):
        match call.func:
            case ast.Attribute(_, "open") | ast.Name("open"):
                pass
            case function if not index.is_builtin(function, "open"):
                continue
        modes = [
            *call.args[1:2],
            *(k.value for k in call.keywords if k.arg in ("mode", None)),
            *(item for item in call.args if isinstance(item, ast.Starred)),
        ]
        reading = ("r", "rt", "rb")
        if any(
            not isinstance(m, ast.Constant) or m.value not in reading for m in modes
        ):
            yield call


def _is_plain_use(index: Index, node: ast.AST, methods: set[str]) -> bool:
    parent = index.parents[node]
    match node, parent:
        case ast.Name(_, ast.Store() | ast.Del()), _:
            return True
        case ast.Attribute(_, stream, ast.Store() | ast.Del()), _:
            is_early = stream == "stdin" or index.definition(node) is index.tree
            return is_early and _opens_text_file(index, parent)
        case _, ast.Attribute(_, method, context):
            return isinstance(context, ast.Load) and method in methods
        case _, ast.keyword("file"):
            call = index.parents[parent]
            return isinstance(call, ast.Call) and index.is_builtin(call.func, "print")
        case _, ast.Call(function):
            readers = ("map", "next", "iter", "list", "enumerate", "zip")
            return index.is_builtin(function, *readers)
        case _, ast.For(iter=lines) | ast.comprehension(iter=lines):
            return lines is node
    return False


def _opens_text_file(index: Index, statement: ast.AST) -> bool:
    """`sys.stdin = open("input.txt")`, and the like."""
    match statement:
        case ast.Assign(
            [_], ast.Call(func, [_] | [_, ast.Constant("r" | "w" | "rt" | "wt")], [])
        ):
            return index.is_builtin(func, "open")
    return False
