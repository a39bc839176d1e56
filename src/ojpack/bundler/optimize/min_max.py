"""Write `min` and `max` of several arguments as conditionals."""

import ast
from functools import partial

from ojpack.bundler.optimize.expansion import Expansion, expand_calls
from ojpack.bundler.optimize.insertion import separator
from ojpack.bundler.optimize.observers import defines
from ojpack.bundler.optimize.program import Applied, Program, Skipped, counted

_MOST_ARGUMENTS = 4


def expand_min_max(program: Program) -> Applied:
    program, expanded = expand_calls(program, _expansions)
    if not expanded:
        raise Skipped("no repeated call of the builtin `min` or `max` can be rewritten")
    return Applied(program, f"wrote {counted(len(expanded), 'conditional')}")


def _expansions(program: Program) -> list[Expansion]:
    runs_code = defines(program, "__lt__", "__gt__", "cmp_to_key")
    return [
        Expansion(
            call, partial(_choice, call), runs_code, partial(_update, program, call)
        )
        for call in program.builtin_calls("min", "max")
        if 2 <= len(call.args) <= _MOST_ARGUMENTS
    ]


def _beats(call: ast.Call, later: str, earlier: str) -> str:
    """The builtins' own test: of equal items, or beside a NaN, the first stays."""
    return f"{later} {'<' if ast.unparse(call.func) == 'min' else '>'} {earlier}"


def _choice(call: ast.Call, arguments: list[str]) -> str:
    first, second, *rest = arguments
    choice = f"{second} if {_beats(call, second, first)} else {first}"
    return f"{ast.unparse(call.func)}({', '.join([choice, *rest])})" if rest else choice


def _update(program: Program, call: ast.Call, arguments: list[str]) -> str | None:
    """`best = max(best, x)` as an `if` statement."""
    statement = program.parents[call]
    match statement, arguments:
        case ast.Assign([ast.Name(name) as target]), [first, second] if first == name:
            new_line = separator(program, statement)
            rest = program.positions.lines[(statement.end_lineno or 0) - 1].encode()
            ends_line = rest[statement.end_col_offset :].lstrip()[:1] in (b"", b"#")
            in_class = program.scopes.names[target].scope.kind == "class"
            if new_line != "; " and ends_line and not in_class:
                step = "\t" if "\t" in new_line else "    "
                test = _beats(call, second, first)
                return f"if {test}:{new_line}{step}{name} = {second}"
    return None
