"""`sys.stdout = io.StringIO()`, with an `atexit` function that writes it all out."""

import ast

from ojpack.analysis.names.index import Index
from ojpack.cpp.idioms.editing import remove

# These would reach the real stream first, or skip the `atexit` function.
_BYPASSES = (
    "sys.__stdout__",
    "sys.stdout.buffer",
    "os.write",
    "os._exit",
    "atexit.register",
)
_OUTPUTS = ("sys.stdout", "builtins.print")


def drop_memory_output(index: Index) -> None:
    """The runtime's own output is buffered, so its statements are left out."""
    top = index.tree.body
    for position, statement in enumerate(top[:-1]):
        match statement:
            case ast.Assign([stream]) if index.qualified(stream) == "sys.stdout":
                parts = _template(index, statement, top[position + 1])
                if parts and _is_only_output(index, parts, top[:position]):
                    for part in parts:
                        remove(index, part)


def _template(index: Index, swap: ast.Assign, after: ast.stmt) -> list[ast.stmt]:
    """Its statements, or none if these are something else."""
    parts, file, names = [swap, after], swap.value, ["sys.stdout"]
    if isinstance(file, ast.Name):
        symbol = index.symbol(file)
        write = index.only_binding(symbol)
        is_private = all(n is file or index.holds(after, n) for n in symbol.reads)
        made = index.assigned(write.node) if write else None
        if not (write and made and is_private):
            return []
        if ast.unparse(write.statement) != f"{file.id} = {ast.unparse(made)}":
            return []
        parts.append(write.statement)
        names.append(file.id)
        file = made
    is_new = isinstance(file, ast.Call) and not file.args and not file.keywords
    if not (is_new and file in index.calls_of("io.StringIO")):
        return []
    match after:
        case ast.Expr(ast.Call(register, [ast.Lambda(_, action)], [])):
            pass
        case ast.FunctionDef(body=[ast.Expr(action)], decorator_list=[register]):
            if index.defined[after].reads:
                return []
        case _:
            return []
    writes = [f"sys.__stdout__.write({name}.getvalue())" for name in names]
    writes += [f"os.write(1, {name}.getvalue().encode())" for name in names]
    is_registered = index.qualified(register) == "atexit.register"
    return parts if is_registered and ast.unparse(action) in writes else []


def _is_only_output(index: Index, parts: list[ast.stmt], above: list[ast.stmt]) -> bool:
    """Whether nothing writes to the real stream, or keeps it in a variable."""
    own = {node for part in parts for node in ast.walk(part)}
    for node in index.nodes(ast.Name, ast.Attribute):
        meanings = index.meanings(node)
        # As after `from sys import stdout`.
        is_imported = isinstance(node, ast.Name) and "sys.stdout" in meanings
        if node not in own and (is_imported or not meanings.isdisjoint(_BYPASSES)):
            return False
    early = (n for n in above if not isinstance(n, ast.FunctionDef))
    return not any(
        not index.meanings(node).isdisjoint(_OUTPUTS)
        or (isinstance(node, ast.Call) and _may_be_own(index, node))
        for statement in early
        for node in ast.walk(statement)
    )


def _may_be_own(index: Index, call: ast.Call) -> bool:
    """A method needs an instance, which an earlier call by name would have made."""
    return not isinstance(call.func, ast.Attribute) and not index.callees[call]
