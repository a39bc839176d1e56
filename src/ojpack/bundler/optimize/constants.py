"""Write out numbers that are never rebound, so that compilers can rely on them."""

import ast
import math
import operator
from collections.abc import Callable
from typing import Any

from ojpack.bundler.analysis.scopes import Occurrence
from ojpack.bundler.optimize.observers import mentions
from ojpack.bundler.optimize.program import Applied, Program, Skipped, listed

Number = int | float
_LARGEST_BITS = 128
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitOr: operator.or_,
    ast.BitAnd: operator.and_,
    ast.BitXor: operator.xor,
    ast.USub: operator.neg,
    ast.Invert: operator.invert,
}


def inline_constants(program: Program) -> Applied:
    constants = _Constants(program)
    sees_identity = _tests_identity(program)
    edits, names = [], []
    for node in program.scopes.names:
        if _is_operand(program, node) and program.may_repeat(node):
            value = constants.value_of(node)
            # The compiler would make one object of two equal results.
            is_shared = (
                sees_identity and constants.value_of(program.parents[node]) is not None
            )
            if value is not None and not is_shared and program.is_editable(node):
                edits.append(program.replace(node, _spelled(value)))
                names.append(node.id)
    if not edits:
        raise Skipped("no loop or function computes with a number that is bound once")
    return Applied(program.edited(edits), f"inlined {listed(names)}")


def _tests_identity(program: Program) -> bool:
    return mentions(program, {"id", "is_", "is_not"}) or any(
        isinstance(op, ast.Is | ast.IsNot) and not isinstance(right, ast.Constant)
        for node in program.nodes(ast.Compare)
        for op, right in zip(node.ops, node.comparators)
    )


def _is_operand(program: Program, node: ast.Name) -> bool:
    """Here the speed matters, and the object's identity doesn't."""
    match program.parents[node]:
        case ast.BinOp() | ast.UnaryOp():
            return True
        case ast.AugAssign(value=value):
            return value is node
        case ast.Compare(ops=ops):
            return not any(isinstance(op, ast.Is | ast.IsNot) for op in ops)
        case ast.Call(func):
            return program.is_builtin(func, "pow", "divmod")
    return False


def _spelled(value: Number) -> str:
    text = repr(value)
    if isinstance(value, int) and abs(value) > 10**10:
        # Compilers fold these, and people can read them.
        for base in (10, 2):
            exponent = round(math.log(abs(value), base))
            rest = abs(value) - base**exponent
            if abs(rest) < 100 and exponent * base.bit_length() <= _LARGEST_BITS:
                sign = "-" if value < 0 else ""
                rest = -rest if sign else rest
                return f"({sign}{base}**{exponent}{f' {rest:+}' if rest else ''})"
    return f"({text})" if text.startswith("-") else text


class _Constants:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.known: dict[Occurrence, Number | None] = {}

    def value_of(self, node: ast.AST) -> Number | None:
        program = self.program
        match node:
            case ast.Constant(value) if type(value) in (int, float):
                return _apply(operator.pos, value)
            case ast.Name() if node in program.bound_reads:
                binding = program.only_binding(program.scopes.names[node])
                return binding and self.bound_by(binding)
            case ast.UnaryOp(op, operand) if type(op) in _OPERATORS:
                return _apply(_OPERATORS[type(op)], self.value_of(operand))
            case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
                operands = self.value_of(left), self.value_of(right)
                return _apply(_OPERATORS[type(op)], *operands)
            case ast.Call(func, [number], []) if program.is_builtin(func, "int"):
                return _apply(int, self.value_of(number))
            case ast.Call(func, [base, power], []) if program.is_builtin(func, "pow"):
                return _apply(operator.pow, self.value_of(base), self.value_of(power))
        return None

    def bound_by(self, binding: Occurrence) -> Number | None:
        if binding not in self.known:
            self.known[binding] = None
            statement, target = binding.statement, binding.node
            parent = self.program.parents[target]
            if (
                isinstance(statement, ast.Assign | ast.AnnAssign)
                and binding.action == "bind"
            ):
                value: Any = statement.value
                if parent is not statement:
                    value = _paired(self.program, target, value)
                self.known[binding] = value and self.value_of(value)
        return self.known[binding]


def _paired(program: Program, target: ast.AST, value: ast.expr) -> ast.expr | None:
    """In `a, b = 1, 2`, what goes to `target`."""
    targets = program.parents[target]
    if not (isinstance(targets, ast.Tuple) and isinstance(value, ast.Tuple)):
        return None
    is_flat = isinstance(program.parents[targets], ast.Assign) and not any(
        isinstance(item, ast.Starred) for item in (*targets.elts, *value.elts)
    )
    return (
        dict[ast.AST, ast.expr](zip(targets.elts, value.elts)).get(target)
        if is_flat
        else None
    )


def _apply(function: Callable[..., Any], *operands: Any) -> Number | None:
    if None in operands:
        return None
    # The power of a float may round differently on the judge.
    if function in (operator.pow, operator.lshift) and not (
        all(type(x) is int for x in operands) and 0 <= operands[1] <= _LARGEST_BITS
    ):
        return None
    try:
        result: Number = function(*operands)
    except (ArithmeticError, TypeError, ValueError):
        return None
    is_small = (
        result.bit_length() <= _LARGEST_BITS
        if isinstance(result, int)
        else math.isfinite(result)
    )
    return result if is_small else None
