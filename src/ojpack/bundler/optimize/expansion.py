"""Replace calls by expressions, evaluating each argument once and in order.

An argument that is not a plain name or literal is first saved in a variable, on a
line before its statement; so is whatever that statement evaluates earlier.
"""

import ast
from collections.abc import Callable
from typing import Any, NamedTuple

from ojpack.bundler.optimize.insertion import before, can_prepare, separator
from ojpack.bundler.optimize.observers import defines, has_finalisers
from ojpack.bundler.optimize.program import Program
from ojpack.bundler.syntax.mapped_text import Edit

# Each round takes one step in each statement, and parses the program again.
_MOST_ROUNDS = 8
_COLLECTING_METHODS = ("append", "appendleft", "add")


class Expansion(NamedTuple):
    call: ast.Call
    # The expression that stands for the call, given a name or literal per argument.
    write: Callable[[list[str]], str]
    # Whether that expression may run the program's own code between two arguments.
    runs_code: bool
    # If the call is a statement's whole value, maybe a better form of that statement.
    write_statement: Callable[[list[str]], str | None] = lambda arguments: None


def expand_calls(
    program: Program, find: Callable[[Program], list[Expansion]]
) -> tuple[Program, list[str]]:
    """The program, and the name of the function of each call that was expanded."""
    expanded: list[str] = []
    for _ in range(_MOST_ROUNDS):
        expansions = [e for e in find(program) if _is_plain(program, e.call)]
        if not expansions:
            break
        step = _Round(program)
        # Those in one statement are in the order of their starts, so outermost first.
        expansions.sort(key=lambda e: program.positions.start(e.call))
        done = [ast.unparse(e.call.func) for e in expansions if step.expand(e)]
        if not done:
            break
        expanded += done
        program = program.edited(step.edits)
    return program, expanded


def _is_plain(program: Program, call: Any) -> bool:
    return (
        not call.keywords
        and not any(isinstance(argument, ast.Starred) for argument in call.args)
        and program.may_repeat(call.func)
        and program.is_editable(call)
        and not program.has_comment_between_arguments(call)
    )


class _Round:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.edits: list[Edit] = []
        self.changed: set[ast.stmt] = set()
        self.hoisted: set[ast.stmt] = set()
        self.names: list[str] = []
        # A variable keeps its object alive for longer than an argument does.
        self.may_save = not has_finalisers(program)
        self.has_own_methods = defines(
            program, "__getattr__", "__getattribute__", "property", *_COLLECTING_METHODS
        )

    def expand(self, expansion: Expansion) -> bool:
        program, call = self.program, expansion.call
        statement = program.scopes.names[call.func].statement
        if statement in self.hoisted:
            return False
        is_in_place = all(
            program.is_steady(argument)
            or (isinstance(argument, ast.Name) and not expansion.runs_code)
            for argument in call.args
        )
        saved = [] if is_in_place else self.evaluated_before(call)
        if saved is None or (saved and statement in self.changed):
            return False
        self.changed.add(statement)
        while len(self.names) < len(saved):
            self.names.append(program.new_name("tmp"))
        names = dict(zip(saved, self.names))
        if saved:
            self.hoisted.add(statement)
            self.save(statement, names)
        arguments = [names.get(a) or self.source(a) for a in call.args]
        whole = expansion.write_statement(arguments)
        if whole and not names.keys() - set(call.args):
            self.edits.append(program.replace(statement, whole))
        else:
            text = _parenthesised(program, call, expansion.write(arguments))
            self.edits.append(program.replace(call, text))
        return True

    def source(self, node: Any) -> str:
        text = self.program.positions.source(node)
        return f"({text})" if "\n" in text else text

    def save(self, statement: Any, names: dict[Any, str]) -> None:
        program, positions = self.program, self.program.positions

        def with_names(node: Any) -> str:
            if isinstance(node, ast.Subscript) and node is statement_target:
                value, index = (
                    names.get(n) or self.source(n) for n in (node.value, node.slice)
                )
                return f"{value}[{index}]"
            return self.source(node)

        statement_target: Any = getattr(statement, "target", None)
        lines = [f"{name} = {with_names(node)}" for node, name in names.items()]
        self.edits.append(before(program, statement, lines))
        self.edits += [program.replace(node, name) for node, name in names.items()]
        if statement_target in names:
            store = f"{with_names(statement_target)} = {names[statement_target]}"
            end = positions.end(statement)
            self.edits.append(Edit(end, end, separator(program, statement) + store))

    def evaluated_before(self, call: ast.Call) -> list[Any] | None:
        """What to save, in order, up to the arguments; None if that can't be done."""
        program = self.program
        if not self.may_save or not can_prepare(program, call):
            return None
        saved: list[Any] = list(call.args)
        for parent, child in program.ancestors(call):
            earlier = self.earlier_parts(parent, child)
            if earlier is None:
                return None
            saved[:0] = earlier
            if isinstance(parent, ast.stmt):
                break
        unsavable = (ast.Starred, ast.Slice)
        if any(
            isinstance(n, unsavable)
            for node in saved
            for n in (node, *getattr(node, "elts", ()))
        ):
            return None
        return [node for node in saved if not program.is_steady(node)]

    def earlier_parts(self, parent: Any, child: Any) -> list[Any] | None:
        """The parts of `parent` evaluated before `child`, if `child` always is."""
        match parent:
            case ast.BinOp(left, _, right) | ast.Subscript(left, right):
                order = [left, right]
            case ast.Compare(left, _, [right, *_]):
                order = [left, right]
            case ast.UnaryOp(_, first) | ast.Attribute(first) | ast.IfExp(first):
                order = [first]
            case ast.BoolOp(_, [first, *_]):
                order = [first]
            case ast.Tuple(items) | ast.List(items):
                order = items
            case ast.Call(ast.Attribute(owner, method), arguments) if (
                method in _COLLECTING_METHODS
                and not self.has_own_methods
                and child in arguments
            ):
                order = [owner, *arguments]
            case ast.Call(function, arguments):
                order = [function, *arguments]
            case ast.AugAssign(ast.Subscript(container, index) as target):
                order = [container, index, target, child]
            case ast.AugAssign(ast.Name() as target):
                order = [target, child]
            case ast.AugAssign():
                order = []
            case _:
                order = [child] if isinstance(parent, ast.stmt) else []
        return order[: order.index(child)] if child in order else None


def _parenthesised(program: Program, call: ast.Call, text: str) -> str:
    parent = program.parents[call]
    stands_alone = (
        isinstance(parent, ast.stmt | ast.Tuple | ast.List | ast.keyword)
        or (isinstance(parent, ast.Call) and call in parent.args)
        or call is getattr(parent, "elt", None)
        or call is getattr(parent, "slice", None)
    )
    return text if stands_alone and "\n" not in text else f"({text})"
