"""Definite assignment: which reads of a variable surely find a value.

if flag:
    a = b = 1
else:
    a = 2
print(a, b)  # `a` is surely bound here, and `b` is not
"""

import ast
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from ojpack.bundler.analysis.scopes import Occurrence, Scope, Scopes

_Variable = tuple[Scope, str]
_LEAVES = (ast.Return, ast.Raise, ast.Break, ast.Continue)
# These wrap a function without calling it.
_WRAPPERS = {"cache", "lru_cache", "staticmethod", "classmethod", "property"}


def is_main_guard(statement: ast.stmt) -> bool:
    return (
        isinstance(statement, ast.If)
        and not statement.orelse
        and isinstance(statement.test, ast.Compare)
        and ast.unparse(statement.test) == "__name__ == '__main__'"
    )


def surely_bound_reads(body: Sequence[ast.stmt], scopes: Scopes) -> set[ast.AST]:
    """The Name nodes in top-level `body` that `body` has surely bound before."""
    is_whole_program = body is getattr(scopes.module.node, "body", None)
    if body and is_main_guard(body[-1]):
        body = [*body[:-1], *body[-1].body]  # type: ignore[attr-defined]
    flow = _Flow(scopes)
    bound_at: dict[_Variable, int] = {}
    contents = []
    for index, statement in enumerate(body):
        flow.seen = []
        bound_at.update(dict.fromkeys(flow.run(statement), index))
        contents.append(flow.seen)
    if not is_whole_program:
        return flow.sure
    # A function may be written above a global, and still run only after it is bound.
    for found_inside, start in zip(contents, _first_runs(body, contents, scopes)):
        for found in found_inside:
            index = bound_at.get((found.owner, found.name), start)
            if found.scope.deferred and index < start:
                flow.sure.add(found.node)
    return flow.sure


class _Flow:
    def __init__(self, scopes: Scopes) -> None:
        self.own: dict[ast.stmt, list[Occurrence]] = defaultdict(list)
        self.deleted: set[_Variable] = set()
        for found in scopes.occurrences:
            self.own[found.statement].append(found)
            if found.action == "delete" or isinstance(found.node, ast.ExceptHandler):
                self.deleted.add((found.owner, found.name))
        self.parents = scopes.parents
        self.bound: set[_Variable] = set()
        self.sure: set[ast.AST] = set()
        self.seen: list[Occurrence] = []

    def run(self, statement: Any) -> set[_Variable]:
        """Follow one statement, and return the variables that it newly binds."""
        binds, parameters = set(), set()
        own = self.own[statement]
        self.seen += own
        for found in own:
            variable = found.owner, found.name
            if found.action != "bind":
                if variable in self.bound or variable in parameters:
                    self.sure.add(found.node)
            elif variable in self.deleted:
                pass
            elif isinstance(found.node, ast.arg):
                parameters.add(variable)
            elif isinstance(self.parents[found.node], ast.NamedExpr):
                pass
            elif found.scope.kind == "comprehension":
                parameters.add(variable)
            else:
                binds.add(variable)
        new = self.through_blocks(statement, binds, parameters) - self.bound
        self.bound |= new
        return new

    def through_blocks(
        self, statement: Any, binds: set[_Variable], parameters: set[_Variable]
    ) -> set[_Variable]:
        match statement:
            case ast.If(body=body, orelse=orelse):
                return self.either([body, orelse])
            case ast.Try(body=body, handlers=handlers, orelse=orelse):
                after = self.either([body + orelse, *(h.body for h in handlers)])
                return after | self.branch(statement.finalbody, set())
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                self.branch(statement.body, parameters)
                return binds
            case ast.Match(cases=cases):
                self.either([case.body for case in cases])
                return set()
        if not hasattr(statement, "body"):
            return binds
        # A loop may not run, and a context manager may swallow an exception.
        self.branch(statement.body, binds)
        for block in ("orelse", "finalbody"):
            self.branch(getattr(statement, block, []), set())
        self.either([handler.body for handler in getattr(statement, "handlers", ())])
        return set()

    def branch(self, block: list[ast.stmt], given: set[_Variable]) -> set[_Variable]:
        new = given - self.bound
        self.bound |= new
        for statement in block:
            new |= self.run(statement)
        self.bound -= new
        return new

    def either(self, blocks: list[list[ast.stmt]]) -> set[_Variable]:
        ends = [(self.branch(block, set()), block) for block in blocks]
        going_on = [new for new, b in ends if not b or not isinstance(b[-1], _LEAVES)]
        return set.intersection(*going_on) if going_on else set()


def _first_runs(
    body: Sequence[ast.stmt], contents: list[list[Occurrence]], scopes: Scopes
) -> list[int]:
    """For each statement, the first statement during which its functions may run."""
    starts = [len(body)] * len(body)
    waiting: dict[str, list[int]] = defaultdict(list)
    reached: set[str] = set()
    wrappers = _WRAPPERS - {
        found.name
        for found in scopes.occurrences
        if found.action == "bind" and not isinstance(found.node, ast.alias)
    }
    for index, statement in enumerate(body):
        name = _quietly_defined(statement, wrappers)
        names = [
            o.name for o in contents[index] if _reads_global(o) and not o.scope.deferred
        ]
        if name is None or name in reached:
            woken = [index]
        else:
            woken = []
            waiting[name].append(index)
        while names or woken:
            if woken:
                starts[woken[-1]] = index
                names += [o.name for o in contents[woken.pop()] if _reads_global(o)]
            else:
                reached.add(names[-1])
                woken += waiting.pop(names.pop(), ())
    return starts


def _reads_global(found: Occurrence) -> bool:
    return found.may_read_global or (found.is_global and found.action != "bind")


def _quietly_defined(statement: ast.stmt, wrappers: set[str]) -> str | None:
    """The name of a function or class that only this name can lead to."""
    match statement:
        case ast.Assign([ast.Name(name)], ast.Lambda()):
            return name
        case ast.FunctionDef(name, decorator_list=decorators):
            callees = [getattr(d, "func", d) for d in decorators]
            names = {getattr(c, "id", None) or getattr(c, "attr", "") for c in callees}
            return name if names <= wrappers else None
        case ast.ClassDef(name, [], [], body, []):
            runs_code = any(
                (
                    not _quietly_defined(part, wrappers)
                    if isinstance(part, ast.FunctionDef)
                    else any(isinstance(node, ast.Call) for node in ast.walk(part))
                )
                for part in body
            )
            return None if runs_code else name
    return None
