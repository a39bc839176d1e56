"""Which recursive functions go as deep as the input is large.

Only the shapes that are known to go deep count: a walk over a graph or a grid, a chain
of parents, and a counter that moves by steps. Halving and backtracking stay shallow.
"""

import ast
import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator

from ojpack.bundler.analysis.calls import reachable
from ojpack.bundler.lint.flow import values as v
from ojpack.bundler.lint.flow.evaluation import Flow
from ojpack.bundler.lint.flow.loops import names_in

_SCALINGS = (ast.FloorDiv, ast.RShift, ast.LShift, ast.Mult, ast.Mod)
_UNMARKS = (False, ".", "remove", "discard")


def recursions(
    flow: Flow, is_cured: Callable[[ast.Call], bool]
) -> Iterator["Recursion"]:
    """Those with a cycle of calls that are not cured."""
    bindings, index = flow.bindings, flow.index
    calls_in = defaultdict[ast.AST, list[ast.Call]](list)
    graph = defaultdict[ast.AST, set[ast.AST]](set)
    uncured = defaultdict[ast.AST, set[ast.AST]](set)
    for call, functions in bindings.callees.items():
        match call.func, index.parents[call]:
            case _, ast.Yield():  # a driver such as `run_recursive` makes this call
                pass
            case ast.Name() | ast.Attribute(ast.Name("self")), _ if functions:
                calls_in[caller := index.definition(call)].append(call)
                graph[caller].update(functions)
                uncured[caller].update(() if is_cured(call) else functions)
    reached = {function: reachable(function, graph) for function in graph}
    for function, calls in calls_in.items():
        if type(function) is ast.FunctionDef and function in reachable(
            function, uncured
        ):
            cycle = {f for f in reached[function] if function in reached.get(f, ())}
            back = [c for c in calls if not cycle.isdisjoint(bindings.callees[c])]
            yield Recursion(flow, function, back)


class Recursion:
    """A function, and those of its calls that lead back to it."""

    def __init__(
        self, flow: Flow, function: ast.FunctionDef, calls: list[ast.Call]
    ) -> None:
        self.flow, self.bindings, self.index = flow, flow.bindings, flow.index
        self.function = function
        self.calls = calls
        self.parameters = {arg.arg for arg in function.args.args} - {"self"}
        # What the calls pass, seen through local variables.
        self.passed = [
            source
            for call in calls
            for argument in (*call.args, *(keyword.value for keyword in call.keywords))
            for source in self.bindings.sources(argument)
        ]

    def depth(self) -> str | None:
        """How deep it goes, in words, if that grows with the input."""
        if self._backtracks() or self._has_fixed_depth():
            return None
        if any(map(self._is_neighbour, self.passed)):
            return "as deep as the longest path in the graph"
        if len(self.calls) == 1 and any(map(self._is_looked_up, self.passed)):
            return None if self._is_balanced() else "as deep as the longest chain"
        if any(map(self._is_scaled, self.passed)) or not self._goes_far():
            return None
        if self._is_linear() or self._remembers() and self._has_few_dimensions():
            return "once for each step, as deep as the input is large"
        return None

    def _is_neighbour(self, source: ast.AST) -> bool:
        """As `w` is in `for w, cost in graph[v]`, `graph[v][i]` or `graph[v].pop()`."""
        match source:
            case ast.Subscript(row) | ast.Call(ast.Attribute(row, "pop")):
                if self._is_looked_up(source, row):
                    return True
        match source:
            case (
                ast.Subscript(edge)
                | ast.Attribute(edge)
                | ast.BinOp(edge, ast.Sub(), ast.Constant(1))
            ):
                return self._is_neighbour(edge)
        writes = self.bindings.reaching(source) if isinstance(source, ast.Name) else ()
        for write in writes:
            loop = self.index.parents[write.node]
            while isinstance(loop, ast.Tuple):
                loop = self.index.parents[loop]
            if isinstance(loop, ast.For | ast.comprehension):
                if any(map(self._lists_neighbours, self.bindings.sources(loop.iter))):
                    return True
        return False

    def _lists_neighbours(self, row: ast.AST) -> bool:
        match row:
            case (
                ast.Subscript(_, ast.Name(vertex))
                | ast.Attribute(ast.Name(vertex))
                | ast.Call(ast.Attribute(_, "get"), [ast.Name(vertex), *_])
            ):
                return self._moves(vertex)
            case ast.Call(ast.Attribute(inner, "items" | "keys" | "values")) | ast.Call(
                ast.Name("sorted" | "reversed" | "enumerate"), [inner, *_]
            ):
                return self._lists_neighbours(inner)
        return False

    def _has_fixed_depth(self) -> bool:
        """Whether it counts its depth, and stops as in `if depth == 3: return`."""
        stops = (
            test
            for statement in self.function.body
            if isinstance(statement, ast.If) and type(statement.body[-1]) is ast.Return
            for test in ast.walk(statement.test)
        )
        for test in stops:
            match test:
                case ast.Compare(ast.Name(name) as depth, _, [limit]):
                    number = self.flow.constants.number(limit)
                    if name in self._counters and number is not None:
                        is_near = not self.flow.value(depth) & v.LARGE_INTS
                        steps = (getattr(s, "op", None) for s in self._passed_as(name))
                        counts_down = all(type(step) is ast.Sub for step in steps)
                        if is_near and (counts_down or 1 < number < v.LARGE):
                            return True
        return False

    def _moves(self, name: str) -> bool:
        """Whether it is a parameter that the calls don't just count up or pass on."""
        return any(
            not self._counter(source) and not self._is_parameter(source, name)
            for source in self._passed_as(name)
        )

    def _is_parameter(self, source: ast.AST, name: str) -> bool:
        return (
            isinstance(source, ast.Name)
            and source.id == name
            and all(type(w.node) is ast.arg for w in self.bindings.reaching(source))
        )

    def _passed_as(self, name: str) -> Iterator[ast.AST]:
        for call in self.calls:
            for parameter, given in self.bindings.arguments(
                call, self.function
            ).items():
                if parameter.arg == name:
                    yield from self.bindings.sources(given)

    def _is_looked_up(self, source: ast.AST, row: ast.AST | None = None) -> bool:
        """Whether `parent[x]`, or an item of the `row` of `x`, is passed as `x`."""
        match row or source:
            case ast.Subscript(_, ast.Name(name)):
                return source in self._passed_as(name)
        return False

    def _is_balanced(self) -> bool:
        """Whether a union compares sizes or ranks, as in `size[a] < size[b]`."""
        users = set(map(self.index.definition, self.bindings.callers[self.function]))
        for test in self.index.nodes(ast.Compare):
            if isinstance(test.ops[0], ast.Lt | ast.LtE | ast.Gt | ast.GtE):
                left, right = _table(test.left), _table(test.comparators[0])
                if left and left == right and self.index.definition(test) in users:
                    return True
        return False

    def _backtracks(self) -> bool:
        """Whether it marks places and unmarks them, which takes exponential time."""
        marks = defaultdict[str, set[object]](set)
        for node in ast.walk(self.function):
            match node:
                case ast.Assign([ast.Subscript() as place, *_], ast.Constant(mark)):
                    marks[ast.unparse(place)].add(mark)
                case ast.Call(
                    ast.Attribute(place, "add" | "remove" | "discard" as mark)
                ):
                    marks[ast.unparse(place)].add(mark)
        # A search for cycles also has a mark that stays, such as `done[v] = True`.
        return bool(marks) and all(
            len(found) > 1 and not found.isdisjoint(_UNMARKS)
            for found in marks.values()
        )

    def _is_scaled(self, source: ast.AST) -> bool:
        """As `n // 2`, `2 * node + 1`, `a % b` or `(low + high) >> 1`."""
        match source:
            case ast.BinOp(left, ast.Add() | ast.Sub() | ast.BitOr(), ast.Constant()):
                return any(map(self._is_scaled, self.bindings.sources(left)))
            case ast.BinOp(left, operator, right) if isinstance(operator, _SCALINGS):
                if ast.Constant in (type(left), type(right)):
                    return bool(names_in(source) & self.parameters)
                is_product = isinstance(operator, ast.Mult)
                return names_in(source) <= self.parameters and not is_product
        return False

    def _counter(self, source: ast.AST) -> str | None:
        """The parameter in `i + 1`, `x + dx`, `s[1:]` or `s[:-1]`."""
        match source:
            case (
                ast.BinOp(ast.Name(name), ast.Add() | ast.Sub())
                | ast.Subscript(ast.Name(name), ast.Slice(ast.Constant(), None))
                | ast.Subscript(ast.Name(name), ast.Slice(None, ast.UnaryOp()))
            ) if (name in self.parameters):
                return name
        return None

    @property
    def _counters(self) -> set[str]:
        return set(filter(None, map(self._counter, self.passed)))

    def _goes_far(self) -> bool:
        """Whether a counter starts at, or is compared with, a large number."""
        counters = self._counters
        bounds: list[ast.AST] = [
            a for a in self.function.args.args if a.arg in counters
        ]
        for test in ast.walk(self.function):
            if isinstance(test, ast.Compare):
                sides = [test.left, *test.comparators]
                sources = (s for side in sides for s in self.bindings.sources(side))
                if any(
                    (self._counter(s) or ast.unparse(s)) in counters for s in sources
                ):
                    bounds += sides
        found = map(self.flow.value, bounds)
        return any(value & v.LARGE_INTS or v.is_long(value) for value in found)

    def _is_linear(self) -> bool:
        """Whether each run makes one call at most. More take exponential time."""
        repeats = any(
            isinstance(parent, ast.For | ast.While | ast.ListComp | ast.GeneratorExp)
            and self.index.definition(parent) is self.function
            for call in self.calls
            for parent, _ in self.index.ancestors(call)
        )
        pairs = itertools.combinations(self.calls, 2)
        return not repeats and all(self._exclude(*pair) for pair in pairs)

    def _exclude(self, first: ast.Call, second: ast.Call) -> bool:
        """Whether a run that makes the first call can't make the second."""
        around = dict(self.index.ancestors(first))
        shared = (
            (p, child) for p, child in self.index.ancestors(second) if p in around
        )
        parent, child = next(shared)
        match parent:
            case ast.IfExp(_, body) if around[parent] is body:
                return True
            case ast.If(_, body, orelse) if around[parent] in body and child in orelse:
                return True
        statement = self.index.statement(first)
        return type(statement) is ast.Return and not self.bindings.holds(
            statement, second
        )

    def _remembers(self) -> bool:
        """Whether a cache or a mark keeps it from visiting a state twice."""
        if any("cache" in ast.unparse(d) for d in self.function.decorator_list):
            return True
        tests = (n.test for n in ast.walk(self.function) if isinstance(n, ast.If))
        tested = set()
        parts = (part for test in tests for part in ast.walk(test))
        for node in (node for part in parts for node in self.bindings.sources(part)):
            match node:
                case ast.Compare(_, [ast.In() | ast.NotIn()], [table]):
                    tested.add(ast.unparse(table))
                case ast.Subscript(_, key) if (
                    names_in(key) and type(key) is not ast.Slice
                ):
                    tested.add(_table(node) or "")
        return any(
            (_table(store.container) or ast.unparse(store.container)) in tested
            for store in self.flow.stores
            if store.key or v.containers(self.flow.value(store.container), "set")
            if self.bindings.holds(self.function, store.node)
        )

    def _has_few_dimensions(self) -> bool:
        """A DP over digits, weights or intervals has many states for its depth."""
        numbers = {n.value for n in ast.walk(self.function) if type(n) is ast.Constant}
        if len(self.parameters) > 1 and numbers & {9, 10}:
            return False
        steps = (
            s.right for s in self.passed if type(s) is ast.BinOp and self._counter(s)
        )
        if len(self._counters) > 1 and any(
            self.flow.value(s) != v.SMALL for s in steps
        ):
            return False
        return not any(
            self.flow.value(source) & v.SIZE and source.id not in self.parameters
            for source in self.passed
            if isinstance(source, ast.Name) and self.index.loops(source)
        )


def _table(node: ast.expr) -> str | None:
    """`size` for `size[a]`, `-size[a][b]` or `size(a)`."""
    match node:
        case ast.UnaryOp(_, operand):
            return _table(operand)
        case ast.Subscript(table) | ast.Call(table):
            return _table(table) or ast.unparse(table)
    return None
