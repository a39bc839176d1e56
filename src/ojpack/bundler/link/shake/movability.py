"""What ties a part to the moment at which Python runs it."""

import ast
from collections.abc import Iterator, Mapping, Set

from ojpack.bundler.analysis.constants import literal_value
from ojpack.bundler.analysis.standard_library import BUILTIN_NAMES
from ojpack.bundler.link.bind.binder import Bound
from ojpack.bundler.link.bind.parts import Part
from ojpack.bundler.link.bind.variables import Variable
from ojpack.bundler.link.effects.analysis import Effects
from ojpack.bundler.link.shake.reachability import Unit


class Movability:
    def __init__(self, bound: Bound, effects: Mapping[Part, Effects], live: Set[Unit]):
        self.schedule, self.variables = bound.schedule, bound.variables
        self.references, self.aliases = bound.references, bound.aliases
        self.patches, self.effects, self.live = bound.patches, effects, live

    def values_read(self, part: Part) -> Iterator[Variable]:
        """The bundle's globals whose values a part takes as it runs."""
        read = set(self.effects[part].reads)
        for binding in self.variables.imports_in(part) if part.is_import else ():
            source = self.variables.source_of(binding)
            is_copy = self.aliases.symbol(binding.variable) is binding.variable
            if (
                is_copy
                and binding.variable in self.live
                and isinstance(source, Variable)
            ):
                read.add(source)
        for variable in sorted(read, key=lambda v: (v.module.name, v.name)):
            if isinstance(symbol := self.aliases.symbol(variable), Variable):
                yield symbol

    def never_changes(self, variable: Variable) -> bool:
        bindings = self.aliases.needed_bindings(variable)
        return len(bindings) <= 1 and all(binding.sure for binding in bindings)

    def assigns_to_module(self, part: Part) -> bool:
        return any(
            reference.foreign
            and reference.action != "read"
            and not reference.scope.deferred
            for reference in self.references.in_part[part]
        )

    def reads_outside_state(self, part: Part) -> bool:
        """Whether it takes, from outside the bundle, what the program may change."""
        if any(map(self.aliases.pinned_imports.get, part.sites)):
            return True
        patched = self.patches.names
        return any(
            binding.site.attribute and binding.variable in self.live
            for binding in self.variables.imports_in(part)
            if binding.site and not self.schedule.is_inlined(binding.site)
            if patched & {binding.site.attribute, binding.variable.name}
        ) or any(
            variable.name in patched or variable.name not in BUILTIN_NAMES
            for variable in self.effects[part].reads
            if not variable.bindings and not variable.name.startswith("__")
        )

    def import_may_fail(self, part: Part) -> bool:
        """For a top-level import of an inlined module."""
        [site] = part.sites
        if self.schedule.is_inlined(site) and site.target not in self.schedule.modules:
            return True
        sources = [
            (self.variables.source_of(binding), self.variables.module_bound(binding))
            for binding in self.variables.imports_in(part)
            if site.attribute != "*"
        ]
        return any(
            isinstance(source, Variable) and not module and not _is_there(source, part)
            for source, module in sources
        )

    def cannot_fail(self, part: Part) -> bool:
        def is_safe(node: ast.AST) -> bool:
            match node:
                case ast.FunctionDef(_, arguments, _, []) | ast.Lambda(arguments):
                    defaults = [
                        *arguments.defaults,
                        *filter(None, arguments.kw_defaults),
                    ]
                    return all(map(is_safe, defaults))
                case ast.ClassDef(
                    _, [] | [ast.Name("object" | "Exception")], [], body, []
                ):
                    return all(map(is_safe, body))
                case ast.Assign([ast.Name()], value) | ast.Expr(value):
                    return is_safe(value)
                case ast.List(elements) | ast.Tuple(elements):
                    return all(map(is_safe, elements))
                case ast.Dict(keys, values) if all(
                    type(k) is ast.Constant for k in keys
                ):
                    return all(map(is_safe, values))
                case ast.BinOp(ast.List() as row, ast.Mult(), count):
                    return is_safe(row) and isinstance(literal_value(count), int)
                case ast.Call(ast.Name("float"), [ast.Constant("inf" | "-inf")], []):
                    return True
                case ast.Name() | ast.Attribute() if node in self.references.at:
                    variable = self.references.at[node].variable
                    return variable.name in BUILTIN_NAMES or _is_there(variable, part)
            return (
                isinstance(node, (ast.Constant, ast.Pass))
                or literal_value(node) is not None
            )

        return is_safe(part.statement)


def _is_there(variable: Variable, part: Part) -> bool:
    return variable.is_surely_bound and any(
        binding.sure and binding.position < part.position
        for binding in variable.bindings
    )
