"""Which globals of a region can be local variables, unnoticed."""

import ast
from collections import defaultdict

from ojpack.bundler.analysis.scopes import Occurrence
from ojpack.bundler.analysis.standard_library import BUILTIN_NAMES
from ojpack.bundler.optimize.bound_names import surely_bound_reads
from ojpack.bundler.optimize.observers import examines_errors, has_finalisers, mentions
from ojpack.bundler.optimize.program import LOOPS, Program
from ojpack.bundler.optimize.regions import Region
from ojpack.bundler.optimize.streams import opens_for_writing

_PICKLERS = {"pickle", "shelve", "copyreg", "multiprocessing", "concurrent"}
_FILE_MAKERS = {
    "fdopen",
    "FileIO",
    "TextIOWrapper",
    "BufferedWriter",
    "IOBase",
    "detach",
}


class LocalChoice:
    def __init__(self, program: Program, regions: list[Region]) -> None:
        self.program = program
        self.region_of = {
            found: index for index, r in enumerate(regions) for found in r.mentions
        }
        self.uses: dict[str, list[Occurrence]] = defaultdict(list)
        for found in program.scopes.occurrences:
            if found.is_global or found.may_read_global:
                self.uses[found.name].append(found)
        # The reads that their own region has surely given a value.
        self.fed = set().union(
            *(surely_bound_reads(r.statements, program.scopes) for r in regions)
        )
        self.sees_name_errors = examines_errors(program, "NameError")
        self.plain = _plain_names(program) if has_finalisers(program) else None
        self.files = _file_holders(program)
        self.branching = {
            loop
            for choice in program.nodes(ast.IfExp)
            if program.loop_depth(choice) > 1
            for loop, _ in program.ancestors(choice)
            if isinstance(loop, LOOPS)
        }
        self.pickled: set[object] = set()
        if mentions(program, _PICKLERS):
            self.pickled = {node.value for node in program.nodes(ast.Constant)}

    def why_global(self, name: str) -> str | None:
        """Why the name has to stay global, or gains by it; else None."""
        program, uses = self.program, self.uses[name]
        writes = [found for found in uses if found.action not in ("read", "declare")]
        if any(isinstance(found.node, ast.stmt | ast.alias) for found in writes):
            return "it names a definition"
        if any(not _is_in_top_level_code(found) for found in uses):
            return "a function or class uses it"
        if any(found not in self.region_of for found in uses):
            return "code outside the new function uses it"
        if name.startswith("__") or name in self.pickled or not writes:
            return "Python may look it up by name"
        if name in self.files or (self.plain is not None and name not in self.plain):
            return "its value would be finalised earlier"
        is_set_once = len(writes) == 1 and not program.loop_depth(writes[0].node)
        if is_set_once and any(self.gains_as_constant(found.node) for found in uses):
            return "PyPy takes a global that is set once as a constant"
        is_shared = len({self.region_of[found] for found in uses}) > 1
        if is_shared and any(found.scope.deferred for found in uses):
            return "a lambda or generator uses it"
        if all(found.action == "bind" or found.node in self.fed for found in uses):
            return None
        # UnboundLocalError is a NameError, with another text.
        has_other_source = (
            name in BUILTIN_NAMES or program.may_be_starred(name) or is_shared
        )
        is_hot = uses[0].action == "bind" and any(
            program.loop_depth(w.node) for w in writes
        )
        if has_other_source or self.sees_name_errors or not is_hot:
            return "it may be read before it is assigned"
        return None

    def gains_as_constant(self, node: ast.AST) -> bool:
        """PyPy divides faster by a constant, and needn't carry it between branches."""
        program = self.program
        match program.parents[node]:
            case ast.BinOp(_, op, divisor) | ast.AugAssign(_, op, divisor):
                if divisor is node and isinstance(op, ast.Mod | ast.FloorDiv):
                    return program.loop_depth(node) > 0
        return any(loop in self.branching for loop, _ in program.ancestors(node))


def _is_in_top_level_code(found: Occurrence) -> bool:
    """Lambdas and comprehensions count: they move along, and capture the local."""
    return not isinstance(found.node, ast.Global) and all(
        scope.kind in ("module", "comprehension") or isinstance(scope.node, ast.Lambda)
        for scope in found.scope.chain()
    )


def _file_holders(program: Program) -> set[str]:
    """The names whose values may hold a file, which closes when it is dropped."""
    holders = set(_FILE_MAKERS)
    statements = defaultdict(list)
    for found in program.scopes.occurrences:
        statements[found.statement].append(found)
    sources = [call for call in program.nodes(ast.Call) if opens_for_writing(call)]
    sources += [n for n in program.nodes(ast.Attribute) if n.attr in holders]
    sources += [n for n in program.nodes(ast.Name) if n.id in holders]
    reads = defaultdict(list)
    for node, found in program.scopes.names.items():
        reads[found.name].append(node)
    while sources:
        # A function or class that mentions a file may return one.
        for parent, child in program.ancestors(sources.pop()):
            is_definition = isinstance(parent, ast.FunctionDef | ast.ClassDef)
            if is_definition or not isinstance(child, ast.stmt):
                for found in statements.get(parent, ()):
                    if (
                        found.action == "bind"
                        and found.is_global
                        and found.name not in holders
                    ):
                        holders.add(found.name)
                        sources += reads[found.name]
    return holders


def _plain_names(program: Program) -> set[str]:
    """The globals that only ever hold numbers and text, which have no finalisers."""
    module = program.scopes.module
    plain = set(module.locals)

    def is_plain(node: ast.AST | None) -> bool:
        match node:
            case ast.Name(name):
                return name in plain and program.scopes.names[node].is_global
            case ast.BinOp(left, _, right):
                return is_plain(left) and is_plain(right)
            case ast.UnaryOp(_, operand):
                return is_plain(operand)
            case ast.Call(function):
                return program.is_builtin(
                    function, "len", "int", "float", "range", "ord"
                )
        return isinstance(node, ast.Constant)

    def stays_plain(write: Occurrence) -> bool:
        match program.parents[write.node]:
            case (
                ast.Assign(value=value)
                | ast.AugAssign(value=value)
                | ast.For(iter=value)
            ):
                return is_plain(value)
        return False

    while lost := {
        n for n in plain if not all(map(stays_plain, program.writes[module, n]))
    }:
        plain -= lost
    return plain
