"""An integer computed through a float, which holds only 53 bits."""

import ast

from ojpack.bundler.lint.code import Code, Traps, quoted
from ojpack.bundler.lint.flow import values as v
from ojpack.bundler.lint.flow.loops import is_count

_ROUNDINGS = ("int", "math.floor", "math.ceil", "math.trunc")


def inexact_float(code: Code) -> Traps:
    for call in code.bindings.calls_of(*_ROUNDINGS):
        rounds_up = code.bindings.names[call] == "math.ceil"
        for source in code.bindings.sources(call.args[0]) if call.args else ():
            if found := _through_float(code, source, rounds_up):
                operands, fault, exact = found
                if _are_integers(code, operands) and not _is_small(code, operands[0]):
                    if not _has_slack(code, call, source):
                        yield call, f"{quoted(call)} {fault}; write {exact}"


def _through_float(
    code: Code, node: ast.AST, rounds_up: bool
) -> tuple[list[ast.expr], str, str] | None:
    """The operands, what goes wrong, and the exact way."""
    wrong = "goes through a float, so it can be wrong beyond 2**52"
    root = "`math.isqrt(x - 1) + 1`" if rounds_up else "`math.isqrt(x)`"
    name = code.bindings.names.get(node) if isinstance(node, ast.Call) else None
    match node:
        case ast.BinOp(
            ast.BinOp(inner, _, ast.Constant()), ast.Div(), ast.Constant()
        ) if (
            code.flow.value(inner) == v.FLOAT
        ):  # a quadratic's root, as in `(sqrt(8 * n + 1) - 1) / 2`
            return _through_float(code, inner, rounds_up)
        case ast.BinOp(left, ast.Div(), right):
            return [left, right], wrong, "`-(-a // b)`" if rounds_up else "`a // b`"
        case ast.BinOp(base, ast.Pow(), power) if _fraction(power) == 2:
            return [base], wrong, root
        case ast.Call(_, [base]) if name == "math.sqrt":
            return [base], wrong, root
        case ast.Call(_, [base, power]) if name in ("pow", "math.pow"):
            if _fraction(power) == 2:
                return [base], wrong, root
            if name == "math.pow":
                return [base, power], wrong, "`a ** b`"
        case ast.BinOp(base, ast.Pow(), power) if _fraction(power):
            fault = "is one off for some perfect powers, such as the cube root of 64"
            return [base], fault, "ojlib's `integer_root(x, k)`"
        case ast.Call(_, [number]) if name == "math.log2":
            exact = "`(x - 1).bit_length()`" if rounds_up else "`x.bit_length() - 1`"
            return [number], "can be one off beyond 2**48", exact
    return None


def _fraction(node: ast.expr) -> int | None:
    """The k of an exponent 1/k."""
    match node:
        case ast.Constant(0.5):
            return 2
        case ast.BinOp(ast.Constant(1), ast.Div(), ast.Constant(int(k))):
            return k
    return None


def _are_integers(code: Code, operands: list[ast.expr]) -> bool:
    return all(code.flow.value(node) <= v.INTS | v.UNKNOWN for node in operands)


def _is_small(code: Code, node: ast.expr) -> bool:
    """Whether it fits in a float: a length, or a product of two."""
    if (number := code.constants.number(node)) is not None:
        return abs(number) < 1 << 48
    match node:
        case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult(), right):
            products = sum(isinstance(n, ast.Mult) for n in ast.walk(node))
            return products < 2 and _is_small(code, left) and _is_small(code, right)
    return code.flow.value(node) <= v.SMALL | v.SIZE


def _has_slack(code: Code, call: ast.Call, source: ast.AST) -> bool:
    """Whether a root is only a loop's bound, or a guess that the program corrects."""
    if isinstance(source, ast.BinOp) and isinstance(source.op, ast.Div):
        return False
    match code.index.parents[call]:
        case ast.BinOp(_, ast.Add(), ast.Constant()):
            return True
        case ast.Assign([ast.Name() as guess]):
            symbol = code.index.symbol(guess)
            return any(write.action == "update" for write in symbol.writes) or any(
                is_count(code.index, read) for read in symbol.reads
            )
    around = (parent for parent, _ in code.index.ancestors(call))
    return any(
        code.bindings.names.get(p) == "range" for p in around if type(p) is ast.Call
    )
