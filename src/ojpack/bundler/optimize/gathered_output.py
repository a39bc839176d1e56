"""Gather the output on PyPy, whose `sys.stdout.write` takes long for a short text."""

import ast

from ojpack.bundler.analysis.heat import is_hot
from ojpack.bundler.optimize.plain_streams import require_plain_streams
from ojpack.bundler.optimize.script import Script, Skipped

# Python flushes `sys.stdout` at exit, and `input` flushes it too.
_GATHERER = """
class GatheredOutput:
    # Stands in for sys.stdout, and hands it many short texts as one.
    def __init__(self, stream):
        self.stream, self.pieces, self.size = stream, [], 0

    def write(self, text):
        if type(text) is not str or not text.isascii():
            self.hand_over()
            return self.stream.write(text)
        self.pieces.append(text)
        self.size += len(text)
        if self.size > 1 << 14:
            self.hand_over()
        return len(text)

    def hand_over(self):
        pieces, self.pieces, self.size = self.pieces, [], 0
        self.stream.write("".join(pieces))

    def flush(self):
        self.hand_over()
        self.stream.flush()


if sys.implementation.name == "pypy" and not getattr(sys.stdout, "write_through", True):
    if not sys.stdout.line_buffering:
        sys.stdout = GatheredOutput(sys.stdout)
"""


def gather_output(script: Script) -> str:
    index = script.index
    if script.target.implementation == "cpython":
        raise Skipped("CPython's own buffer is quicker")
    writes = index.calls_of("builtins.print", "sys.stdout.write")
    if not any(is_hot(index, call) for call in writes):
        raise Skipped("no loop prints")
    require_plain_streams(script)
    if found := script.seen.use_of("sys.stdout.writelines", "atexit", "logging"):
        raise Skipped(f"the program also writes through `{found[0]}`", found[1])
    if not _runs_one_thread(script):
        raise Skipped("threads may write at the same moment")
    if "sys.stdout" in script.seen.patched:
        raise Skipped("the program replaces `sys.stdout`")
    # `from sys import stdout` may have taken the stream before it was replaced.
    names = [n for n in index.nodes(ast.Name) if "sys.stdout" in index.meanings(n)]
    names = [name for name in names if isinstance(name.ctx, ast.Load)]
    if not all(index.qualified(name) and script.is_editable(name) for name in names):
        raise Skipped("a variable may hold `sys.stdout`", names[0])
    for name in names:
        script.replace(name, script.expression("sys.stdout"))
    script.define(_GATHERER)
    return "gathered the output on PyPy"


def _runs_one_thread(script: Script) -> bool:
    """The usual template starts one thread for its large stack, and does no more."""
    seen = script.seen
    match seen.references.get("threading.Thread", []):
        case []:
            return not seen.use_of("threading.Timer", "_thread")
        case [thread]:
            is_at_top = seen.index.definition(thread) is seen.index.tree
            is_called = seen.index.call_of(thread) is not None
            return is_called and is_at_top and not seen.index.loops(thread)
    return False
