"""Refuses to use a caught exception's message where it may not be PyPy's."""

import ast
import builtins
from collections.abc import Iterator

from ojpack.analysis.names.index import Index
from ojpack.analysis.values.typed_program import Copy
from ojpack.analysis.values.types import Standard
from ojpack.cpp.lowering.state.program import Program
from ojpack.cpp.refusal import Obstacle

# PyPy's messages for these name types and variables, which the C++ doesn't know.
_ALWAYS_REWORDED = (
    "TypeError",
    "AttributeError",
    "NameError",
    "UnboundLocalError",
    "OverflowError",
    "FileNotFoundError",
    "PermissionError",
)
# For any other exception, the starts of the names of the rows that reword it.
_REWORDING_ROWS = {
    "IndexError": "bytearray.pop deque.insert".split(),
    "ValueError": """array. bytearray. range.index random. itertools. collections.deque
        builtins.dict dict.update math.fsum math.dist math.isclose int.to_bytes
        int.from_bytes str.maketrans str.translate bytes.maketrans bytes.translate
        StringIO.seek StringIO.truncate BytesIO.seek BytesIO.truncate os.urandom
        time.sleep sys.set_int_max_str_digits""".split(),
    "UnicodeDecodeError": ["bytes.decode", "bytearray.decode"],
    "UnicodeEncodeError": ["str.encode"],
}
_TO_STANDARD_ERROR = ("sys.stderr.write", "ojpack.report")
_TEXT_PARTS = (ast.FormattedValue, ast.JoinedStr, ast.BinOp, ast.Tuple)


def message_obstacles(program: Program) -> Iterator[Obstacle]:
    index = program.index
    for handler in (each for each in index.nodes(ast.ExceptHandler) if each.name):
        for copy in program.typed.copies:
            for name in index.defined[handler].reads:
                if copy.is_reached(name) and index.holds(handler, name):
                    error = _reworded_error(program, copy, handler)
                    if error and not _is_harmless(index, name):
                        yield Obstacle(
                            f"this may be any {error}, which the C++ words differently",
                            "Print the message to `sys.stderr`, or print your own.",
                            name,
                        )


def _reworded_error(
    program: Program, copy: Copy, handler: ast.ExceptHandler
) -> str | None:
    assert handler.type is not None
    given = handler.type.elts if isinstance(handler.type, ast.Tuple) else [handler.type]
    caught = tuple(
        getattr(builtins, each.name.removeprefix("builtins."), ())
        for each in map(copy.type_of, given)
        if isinstance(each, Standard)
    )
    errors = [*_ALWAYS_REWORDED, *sorted(program.reworded)]
    for error, starts in _REWORDING_ROWS.items():
        if any(name.startswith(tuple(starts)) for name in program.standard_calls):
            errors.append(error)
    return next((e for e in errors if issubclass(getattr(builtins, e), caught)), None)


def _is_harmless(index: Index, node: ast.AST) -> bool:
    """Whether the exception is only raised again, or shown on standard error."""
    match parent := index.parents[node]:
        case ast.Raise():
            return True
        case ast.Call(function, _, keywords):
            name = index.callees[parent]
            if name == "builtins.print":
                files = (each.value for each in keywords if each.arg == "file")
                return "sys.stderr" in map(index.qualified, files)
            is_format = (
                isinstance(function, ast.Attribute) and function.attr == "format"
            )
            if name == "builtins.str" or is_format:
                return _is_harmless(index, parent)
            return name in _TO_STANDARD_ERROR
    return isinstance(parent, _TEXT_PARTS) and _is_harmless(index, parent)
