"""Follows one part over sets of possible values, until nothing new turns up.

Order within the part is ignored: every branch is taken, and a variable keeps all
that it was ever given. So the answer holds for every real run.
"""

import ast
from collections.abc import Iterable
from typing import Any

from ojpack.bundler.effects.heap import UNKNOWN, Frame, Heap, SideEffect, Thing, Value
from ojpack.bundler.effects.objects import Arguments, Objects
from ojpack.bundler.effects.standard_functions import is_inert
from ojpack.bundler.effects.world import World
from ojpack.bundler.link.parts import Part
from ojpack.bundler.link.variables import Variable
from ojpack.bundler.scopes import Function, Scope, parameters

_MOST_ROUNDS, _MOST_DEPTH = 40, 20
_ENDS_THE_IMPORT = {"SystemExit", "ImportError", "ModuleNotFoundError"}


class Interpreter:
    def __init__(self, world: World, part: Part) -> None:
        self.world = world
        self.part = part
        self.heap = Heap(part, world.epoch)
        self.objects = Objects(self.heap, world.patches, self.run_function)
        self.frame = Frame(part.module, part.module.scopes.module, None, part)
        self.frames: dict[Thing, Frame] = {}
        self.entered: set[Thing] = set()
        self.depth = 0
        self.reads: set[Variable] = set()
        self.may_fail = False

    def run(self) -> None:
        """Raises SideEffect unless the part is free of them."""
        for _ in range(_MOST_ROUNDS):
            self.heap.grew = self.heap.is_lost = False
            self.entered.clear()
            self.value(self.part.statement)
            if not self.heap.grew:
                break
        if self.heap.grew or self.heap.is_lost:
            raise SideEffect

    def value(self, node: ast.AST | None) -> Value:
        """Run a statement or evaluate an expression."""
        if node is None or isinstance(node, ast.Constant):
            return set()
        if node in self.world.references.at and isinstance(node, ast.expr):
            if not isinstance(node, ast.Name):
                return self.read(self.world.references.at[node].variable)
        if node in self.world.decided:
            return set()
        method = getattr(self, "on_" + type(node).__name__, None)
        if method is None:
            raise SideEffect
        result: Value | None = method(node)
        return result or set()

    def values(self, nodes: Iterable[ast.AST | None]) -> Value:
        found: Value = set()
        for node in nodes:
            found |= self.value(node)
        return found

    def read(self, variable: Variable) -> Value:
        self.reads.add(variable)
        return self.world.value_of(variable)

    def local(self, scope: Scope, name: str) -> Value:
        frame = self.frame
        while frame.outer and frame.scope not in scope.chain():
            frame = frame.outer
        if frame.maker is not self.part:
            bindings = frame.module.bindings.get((scope, name), ())
            if any(binding.scope is not scope for binding in bindings):
                raise SideEffect  # a `nonlocal` that outlives its part
        return frame.values.setdefault((scope, name), set())

    def on_Name(self, node: ast.Name) -> Value:
        found = self.frame.module.scopes.names[node]
        reference = self.world.references.at.get(node)
        if (reference is None and found.is_global) or found.name == "__class__":
            return {UNKNOWN}  # a module, or the class around
        value = self.read(reference.variable) if reference else set()
        return value if found.is_global else value | self.local(found.owner, found.name)

    def bind(self, node: ast.AST, value: Value, name: str = "") -> None:
        reference = self.world.references.at.get(node)
        if reference and reference.variable.is_global and reference.action != "read":
            if reference.scope.deferred:
                raise SideEffect
            self.heap.grow(self.world.stored(reference.variable), value)
        elif isinstance(node, ast.Name):
            found = self.frame.module.scopes.names[node]
            self.heap.grow(self.local(found.owner, found.name), value)
        elif isinstance(node, ast.Attribute):
            self.objects.store_attribute(self.value(node.value), node.attr, value)
        elif isinstance(node, ast.Subscript):
            key = self.heap.plain(self.value(node.slice))
            if isinstance(node.slice, ast.Slice):
                value = self.heap.items(value)
            container = self.value(node.value)
            self.heap.is_lost |= not container
            self.heap.store_items(container, value | key)
        elif isinstance(node, (ast.Tuple, ast.List)):
            for element in node.elts:
                self.bind(element, self.heap.items(value))
        elif isinstance(node, ast.Starred):
            self.bind(node.value, {self.heap.make("data", node, value)})
        else:
            name = self.frame.scope.mangle(name)
            self.heap.grow(self.local(self.frame.scope.owner_of(name), name), value)

    def on_Pass(self, node: ast.AST) -> None:
        return None

    on_Break = on_Continue = on_Global = on_Nonlocal = on_Pass

    def on_Expr(self, node: ast.Expr) -> None:
        self.value(node.value)

    def on_Assign(self, node: ast.Assign) -> None:
        for target in node.targets:
            self.bind(target, self.value(node.value))

    def on_AnnAssign(self, node: ast.AnnAssign) -> None:
        self.value(node.annotation)
        if node.value:
            self.bind(node.target, self.value(node.value))
        elif not isinstance(node.target, ast.Name):
            self.value(node.target)

    def on_NamedExpr(self, node: ast.NamedExpr) -> Value:
        value = self.value(node.value)
        self.bind(node.target, value)
        return value

    def on_AugAssign(self, node: ast.AugAssign) -> None:
        old = self.value(node.target)
        result = self.combine(old | self.value(node.value), node)
        self.heap.store_items(old, self.heap.items(result))
        self.bind(node.target, old | result)

    def on_Delete(self, node: ast.Delete) -> None:
        for target in node.targets:
            self.bind(target, set())

    def on_TypeAlias(self, node: Any) -> None:
        self.bind(node.name, {"typing.TypeAliasType"})

    def on_If(self, node: ast.If | ast.While) -> None:
        self.heap.test(self.value(node.test))
        self.values([*node.body, *node.orelse])

    on_While = on_If

    def on_For(self, node: ast.For) -> None:
        self.bind(node.target, self.heap.items(self.value(node.iter)))
        self.values([*node.body, *node.orelse])

    def on_With(self, node: ast.With) -> None:
        for item in node.items:
            manager = self.value(item.context_expr)
            self.heap.store_items(manager, set())
            if item.optional_vars:
                self.bind(item.optional_vars, self.heap.plain(manager))
        self.values(node.body)

    def on_Try(self, node: ast.Try) -> None:
        self.values([*node.body, *node.handlers, *node.orelse, *node.finalbody])

    def on_ExceptHandler(self, node: ast.ExceptHandler) -> None:
        self.value(node.type)
        if node.name:
            self.bind(node, {UNKNOWN}, node.name)
        self.values(node.body)

    def on_Raise(self, node: ast.Raise | ast.Assert) -> None:
        """Raising counts where it is the point: in a check that assigns nothing."""
        names = {getattr(inner, "id", None) for inner in ast.walk(node)}
        statement = self.part.statement
        makes_something = (ast.Assign, ast.AnnAssign, ast.ClassDef, ast.FunctionDef)
        if names & _ENDS_THE_IMPORT or not isinstance(statement, makes_something):
            raise SideEffect
        self.may_fail = True
        self.heap.test(self.value(getattr(node, "test", None)))
        self.values(ast.iter_child_nodes(node))

    on_Assert = on_Raise

    def on_Return(self, node: ast.Return | ast.Yield) -> None:
        self.heap.grow(self.frame.results, self.value(node.value))

    def on_Yield(self, node: ast.Yield) -> Value:
        self.on_Return(node)
        is_discarded = isinstance(self.frame.module.scopes.parents[node], ast.Expr)
        return set() if is_discarded else {UNKNOWN}

    def on_YieldFrom(self, node: ast.YieldFrom) -> Value:
        items = self.heap.items(self.value(node.value))
        self.heap.grow(self.frame.results, items)
        return items

    def imported(self, alias: ast.AST) -> Value:
        schedule = self.world.schedule
        site = schedule.modules[self.frame.module.name].site_at[alias]
        if not (site.guarded or schedule.is_inlined(site) or site.is_portable()):
            self.may_fail = True
        return self.world.imported_in_place(site)

    def on_Import(self, node: ast.Import | ast.ImportFrom) -> None:
        for alias in node.names:
            value = self.imported(alias)
            if self.frame.scope.kind != "module":
                self.bind(alias, value, alias.asname or alias.name.partition(".")[0])

    on_ImportFrom = on_Import

    def on_FunctionDef(self, node: Function) -> Value:
        function = self.heap.make("function", node, key=self.frame)
        function.frame = self.frame
        defaults = self.values([*node.args.defaults, *node.args.kw_defaults])
        self.heap.grow(function.related, defaults)
        self.values(arg.annotation for arg in parameters(node))
        if isinstance(node, ast.Lambda):
            return {function}
        self.value(node.returns)
        return self.define(node, function)

    on_AsyncFunctionDef = on_Lambda = on_FunctionDef

    def define(
        self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef, thing: Thing
    ) -> Value:
        value: Value = {thing}
        for decorator in reversed(node.decorator_list):
            arguments = Arguments([value], {}, set())
            value = self.objects.call(self.value(decorator), arguments, decorator)
        self.bind(node, value, node.name)
        return set()

    def on_ClassDef(self, node: ast.ClassDef) -> Value:
        bases = self.values(node.bases)
        if self.values(k.value for k in node.keywords) - {"abc.ABCMeta"}:
            raise SideEffect
        for base in bases:
            if base == UNKNOWN or "__subclasses__" in self.world.hooks:
                raise SideEffect
            if isinstance(base, Thing) and base.kind == "class":
                if self.objects.member(base, "__init_subclass__"):
                    raise SideEffect
        cls = self.heap.make("class", node, key=self.frame)
        # A base such as a `namedtuple` class is standard code with no name.
        named = {
            b if getattr(b, "kind", "class") == "class" else UNKNOWN for b in bases
        }
        self.heap.grow(cls.related, named)
        scope = self.frame.module.scopes.opened_by[node]
        cls.frame = cls.frame or Frame(self.frame.module, scope, self.frame, self.part)
        self.within(cls.frame, node.body)
        if "__set_name__" in self.world.hooks:
            if any(UNKNOWN in member for member in cls.frame.values.values()):
                raise SideEffect
        is_enum = any(str(base).startswith("enum.") for base in self.all_bases(cls))
        if is_enum and (
            self.objects.member(cls, "__new__") | self.objects.member(cls, "__init__")
        ):
            raise SideEffect
        return self.define(node, cls)

    def all_bases(self, cls: Thing) -> Value:
        users = [b for b in cls.related if isinstance(b, Thing) and b is not cls]
        return cls.related.union(*map(self.all_bases, users))

    def within(self, frame: Frame, nodes: Iterable[ast.AST]) -> Value:
        outer, self.frame = self.frame, frame
        self.depth += 1
        if self.depth > _MOST_DEPTH:
            raise SideEffect
        value = self.values(nodes)
        self.frame = outer
        self.depth -= 1
        return value

    def run_function(self, function: Thing, arguments: Arguments) -> Value:
        node, home = function.node, function.frame
        if not isinstance(node, (ast.FunctionDef, ast.Lambda)) or home is None:
            raise SideEffect
        scope = home.module.scopes.opened_by[node]
        if function not in self.frames:
            self.frames[function] = Frame(home.module, scope, home, self.part)
        frame = self.frames[function]
        by_place = [*node.args.posonlyargs, *node.args.args]
        given = dict(zip((arg.arg for arg in by_place), arguments.positional))
        for arg in parameters(node):
            value = given.get(arg.arg, arguments.named.get(arg.arg, function.related))
            value = value | arguments.loose
            if arg in (node.args.vararg, node.args.kwarg):
                value = {self.heap.make("data", arg, arguments.all())}
            slot = frame.values.setdefault((scope, scope.mangle(arg.arg)), set())
            self.heap.grow(slot, value)
        if function not in self.entered:
            self.entered.add(function)
            if isinstance(node, ast.Lambda):
                self.heap.grow(frame.results, self.within(frame, [node.body]))
            else:
                self.within(frame, node.body)
        if self.world.is_generator(node):
            return {self.heap.make("stateful", node, frame.results)}
        return set(frame.results)

    def on_Call(self, node: ast.Call) -> Value:
        callee = self.value(node.func)
        self.heap.is_lost |= not callee
        match node.args:
            case [owner, ast.Constant(str(name)), *default] if callee and callee <= {
                "builtins.getattr",
                "builtins.hasattr",
            }:
                found = self.objects.attribute(self.value(owner), name, node)
                asks = callee == {"builtins.hasattr"}
                return set() if asks else found | self.values(default)
        arguments = Arguments([], {}, set())
        starred = False
        for argument in node.args:
            starred = starred or isinstance(argument, ast.Starred)
            if starred:
                arguments.loose.update(self.value(argument))
            else:
                arguments.positional.append(self.value(argument))
        for keyword in node.keywords:
            if keyword.arg:
                arguments.named[keyword.arg] = self.value(keyword.value)
            else:
                arguments.loose.update(self.heap.items(self.value(keyword.value)))
        if callee & {"builtins.isinstance", "builtins.issubclass"}:
            if self.world.hooks & {"__instancecheck__", "__subclasscheck__"}:
                raise SideEffect
        return self.objects.call(callee, arguments, node)

    def on_Attribute(self, node: ast.Attribute) -> Value:
        name = self.frame.scope.mangle(node.attr)
        return self.objects.attribute(self.value(node.value), name, node)

    def on_Subscript(self, node: ast.Subscript) -> Value:
        value = self.value(node.value)
        types: Value = {
            thing
            for thing in value
            if (
                is_inert(thing)
                if isinstance(thing, str)
                else thing.kind == "class" and self.is_plain_class(thing)
            )
        }
        index = self.value(node.slice)
        if value - types:
            self.heap.plain(index)
        items = self.heap.items(value - types)
        if isinstance(node.slice, ast.Slice) and value:
            return {self.heap.make("data", node, items)}
        return types | items

    def is_plain_class(self, cls: Thing) -> bool:
        has_hook = self.objects.member(cls, "__class_getitem__")
        return self.objects.is_transparent(cls) and not has_hook

    def on_Starred(self, node: ast.Starred) -> Value:
        return self.heap.items(self.value(node.value))

    def on_List(self, node: ast.List) -> Value:
        return {self.heap.make("data", node, self.values(node.elts))}

    def on_Tuple(self, node: ast.Tuple) -> Value:
        contents = self.values(node.elts)
        return {self.heap.make("data", node, contents)} if contents else set()

    def on_Set(self, node: ast.Set) -> Value:
        return {self.heap.make("data", node, self.heap.plain(self.values(node.elts)))}

    def on_Dict(self, node: ast.Dict) -> Value:
        contents = self.heap.plain(self.values(node.keys))
        for key, value in zip(node.keys, node.values):
            contents |= self.value(value) if key else self.heap.items(self.value(value))
        return {self.heap.make("data", node, contents)}

    def on_ListComp(
        self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp
    ) -> Value:
        for loop in node.generators:
            self.bind(loop.target, self.heap.items(self.value(loop.iter)))
            self.heap.test(self.values(loop.ifs))
        if isinstance(node, ast.DictComp):
            contents = self.heap.plain(self.value(node.key)) | self.value(node.value)
        else:
            contents = self.value(node.elt)
        if isinstance(node, ast.SetComp):
            self.heap.plain(contents)
        is_lazy = isinstance(node, ast.GeneratorExp)
        return {self.heap.make("stateful" if is_lazy else "data", node, contents)}

    on_SetComp = on_GeneratorExp = on_DictComp = on_ListComp

    def combine(self, operands: Value, node: ast.AST) -> Value:
        self.heap.plain(operands)
        containers: Value = {
            t for t in operands if getattr(t, "kind", "") in ("data", "stateful")
        }
        if not containers:
            return set()
        return {self.heap.make("data", node, self.heap.items(containers))}

    def on_BinOp(self, node: ast.BinOp) -> Value:
        return self.combine(self.values([node.left, node.right]), node)

    def on_UnaryOp(self, node: ast.UnaryOp) -> Value:
        if isinstance(node.op, ast.Not):
            self.heap.test(self.value(node.operand))
            return set()
        return self.combine(self.value(node.operand), node)

    def on_BoolOp(self, node: ast.BoolOp) -> Value:
        value = self.values(node.values)
        self.heap.test(value)
        return value

    def on_IfExp(self, node: ast.IfExp) -> Value:
        self.heap.test(self.value(node.test))
        return self.values([node.body, node.orelse])

    def on_Compare(self, node: ast.Compare) -> None:
        operands = self.values([node.left, *node.comparators])
        if not all(isinstance(op, (ast.Is, ast.IsNot)) for op in node.ops):
            self.heap.plain(operands)

    def on_JoinedStr(
        self, node: ast.JoinedStr | ast.FormattedValue | ast.Slice
    ) -> None:
        self.heap.plain(self.values(ast.iter_child_nodes(node)))

    on_FormattedValue = on_Slice = on_JoinedStr
