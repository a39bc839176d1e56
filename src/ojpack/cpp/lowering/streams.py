"""Refuses to mix the layers of a stream where Python's separate buffers would show.

`sys.stdin` reads ahead from `sys.stdin.buffer`, which reads ahead from `os.read(0)`.
So a lower layer misses data once a higher one has read. Likewise a lower layer's
output overtakes what still waits in a higher one. The C++ has one buffer for all.
"""

import ast
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from ojpack.analysis.names.index import Index, Symbol
from ojpack.cpp.layout.timing import may_repeat, never_follows, symbol_of
from ojpack.cpp.lowering.state.program import Program
from ojpack.cpp.refusal import Obstacle

_READS = "read readline readlines __iter__ __next__".split()
_WRITES = ["write", "writelines"]
_OPEN = "open(0)"
_WRAPPERS = ("builtins.iter", "builtins.map")
# The rows of each layer, the lowest first.
_INPUT = {
    "os.read": ["os.read"],
    "sys.stdin.buffer": [f"sys.stdin.buffer.{name}" for name in _READS],
    "sys.stdin": ["builtins.input", *(f"sys.stdin.{name}" for name in _READS)],
    _OPEN: ["builtins.open"],
}
_OUTPUT = {
    "os.write": ["os.write"],
    "sys.stdout.buffer": [f"sys.stdout.buffer.{name}" for name in _WRITES],
    "sys.stdout": [f"sys.stdout.{name}" for name in _WRITES],
}


class _Use(NamedTuple):
    layer: str
    height: int
    node: ast.AST
    # Whether it gives an object that reads later.
    is_lazy: bool


def stream_obstacles(program: Program) -> Iterator[Obstacle]:
    index = program.index
    for low, high in _pairs(program, _INPUT):
        if not _keeps_order(index, low, high):
            yield Obstacle(
                f"`{low.layer}` may miss input here that `{high.layer}` has read ahead",
                "Read all the input in one way.",
                low.node,
            )
    for low, high in _pairs(program, _OUTPUT):
        if not (_keeps_order(index, low, high) or _is_in_order(index, low.node)):
            yield Obstacle(
                f"`{low.layer}` may overtake output here that waits in `{high.layer}`",
                "Write all output in one way, or put `sys.stdout.flush()` just above.",
                low.node,
            )


def _pairs(
    program: Program, layers: dict[str, list[str]]
) -> Iterator[tuple[_Use, _Use]]:
    """The second use's buffer is hidden from the first. Each `open(0)` has its own."""
    groups = [
        [
            _Use(layer, height, node, _is_lazy(program.index, row, node))
            for row in rows
            for node in program.standard_calls.get(row, ())
        ]
        for height, (layer, rows) in enumerate(layers.items())
    ]
    for lower, higher in product(filter(None, groups), repeat=2):
        low, high = lower[0], higher[0]
        if low.height < high.height or (low.layer == _OPEN and high.layer != "os.read"):
            yield from product(lower, higher)


def _is_lazy(index: Index, row: str, node: ast.AST) -> bool:
    is_wrapped = isinstance(node, ast.Call) and index.callees[node] in _WRAPPERS
    return is_wrapped or row == "builtins.open" or row.endswith("__iter__")


def _keeps_order(index: Index, low: _Use, high: _Use) -> bool:
    if low is high:
        return not may_repeat(index, low.node)
    if _are_alternatives(index, low.node, high.node):
        return True
    if not low.is_lazy:
        return never_follows(index, low.node, high.node)
    return never_follows(index, high.node, low.node) and never_follows(
        index, low.node, high.node
    )


def _are_alternatives(index: Index, a: ast.AST, b: ast.AST) -> bool:
    """As after `if is_judge: input = sys.stdin.buffer.readline`, before any call."""
    symbol = _called_as(index, a)
    if symbol is None or symbol is not _called_as(index, b):
        return False
    if a is not b and index.code_around(a) is index.code_around(b):
        if symbol is symbol_of(index, index.code_around(a)):
            return False
    return all(
        never_follows(index, index.statement(write.node), read)
        for write in symbol.writes
        for read in symbol.reads
    )


def _called_as(index: Index, node: ast.AST) -> Symbol | None:
    match node:
        case ast.Call(ast.Name() as name) if index.symbol(name).writes:
            return index.symbol(name)
    return symbol_of(index, index.code_around(node))


def _is_in_order(index: Index, write: ast.AST) -> bool:
    """Whether it writes to standard error, or a flush is the statement above it."""
    if isinstance(write, ast.Call) and len(write.args) == 2:
        if ast.unparse(write.args[0]) in ("2", "sys.stderr.fileno()"):
            return True
    flushes = [index.statement(n) for n in index.calls_of("sys.stdout.flush")]
    statement = index.statement(write)
    siblings = [*ast.iter_child_nodes(index.parents[statement])]
    position = siblings.index(statement)
    is_after_flush = position > 0 and siblings[position - 1] in flushes
    return isinstance(statement, ast.Expr) and is_after_flush
