"""The C++ function that is being written: its lines, its names, and their order."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial

from ojpack.analysis.names.index import Symbol
from ojpack.analysis.values.typed_program import Copy, Variable
from ojpack.analysis.values.types import NONE, Type
from ojpack.cpp.code.lines import Block, Line, braced
from ojpack.cpp.code.literals import NONE_VALUE, quoted
from ojpack.cpp.code.names import cpp_name, numbered
from ojpack.cpp.code.unused import mark
from ojpack.cpp.code.values import Binding, Effect, Form, Value, of_parts
from ojpack.cpp.layout.kinds import kind_of
from ojpack.cpp.layout.spelling import UnknownType
from ojpack.cpp.layout.traits import may_run_methods
from ojpack.cpp.lowering.state.program import Home, Program, Slot
from ojpack.source_map import SourceLine


class NeverReturns(Exception):
    """The expression gives no value, so nothing after it runs."""


class PythonRaises(Exception):
    """Python raises this error on every value of these types, as for `1 + None`."""

    def __init__(self, name: str, message: str, is_reworded: bool = False) -> None:
        super().__init__(name, message)
        # PyPy's messages for the others name types and variables.
        self.is_reworded = is_reworded or name not in ("ValueError", "IndexError")
        self.name = name
        self.message = message


class Jump:
    """Where `break` and `continue` lead, or a `finally` that they must pass."""

    def __init__(self, is_loop: bool) -> None:
        self.is_loop = is_loop
        # The label that a `goto` needs: after a loop's `else`, or before a `finally`.
        self.label: str | None = None
        self.has_else = False
        # Of a `finally`: the variable that says how to go on, and each way to go on.
        self.choice = ""
        self.keeps_result = False
        self.continuations: list[Callable[[], None]] = []


class Body(ABC):
    def __init__(self, program: Program, copy: Copy, home: Home) -> None:
        self.program = program
        self.index = program.index
        self.copy = copy
        self.home = home
        self.block = Block()
        self.origin: SourceLine | None = None
        self.locals: dict[Variable, Slot] = {}
        # A pointer to each frame that is within reach. `this` has no text.
        self.frames: dict[Copy, str] = {}
        self.jumps: list[Jump] = []
        # The rows that were looked up before the loops around this code.
        self.hoisted: dict[ast.AST, Value] = {}
        # The exceptions that the handlers around this code have named.
        self.handled: dict[Symbol, Value] = {}
        self.is_in_handler = False
        # For each `try` around this code, and each error: the label of its handler.
        self.handler_labels: dict[tuple[ast.AST, str], str] = {}
        self._scopes: list[dict[str, Slot | None]] = [{}]
        self._members = program.may_hide(home)
        # The temporaries, and the outer names in use: no new variable may take one.
        self._taken: set[str] = set()

    @abstractmethod
    def value(self, node: ast.expr) -> Value:
        """Lower an expression. Statements that must run before it are emitted."""

    @abstractmethod
    def test(self, node: ast.expr) -> Value:
        """Lower an expression for its truth."""

    @abstractmethod
    def statements(self, block: Sequence[ast.stmt]) -> None: ...

    @abstractmethod
    def call(self, callee: Value, arguments: Sequence[Value], node: ast.AST) -> Value:
        """A call with no text of its own, such as that of a sort's key."""

    def spell(self, type_: Type) -> str:
        return self.program.spelling.of(type_)

    def emit(self, text: str, effects: Effect = Effect.NONE) -> None:
        self.block.lines.append(Line(text, self.origin))
        self.block.effects |= effects

    def end_with(self, text: str, effects: Effect = Effect.WRITES) -> None:
        self.emit(text, effects)
        self.block.has_ended = True

    def splice(self, block: Block) -> None:
        self.block.lines += block.lines
        self.block.effects |= block.effects
        self.block.has_ended |= block.has_ended

    def emit_block(
        self, head: str, block: Block, effects: Effect = Effect.NONE
    ) -> None:
        """A `head` that starts with `}` goes on from the block before."""
        if head.startswith("}"):
            self.block.lines.pop()
        self.block.lines += braced(Line(head, self.origin), block.lines)
        self.block.effects |= block.effects | effects

    @contextmanager
    def aside(self, block: Block | None = None) -> Iterator[Block]:
        """Collect lines, to be placed later."""
        outer, self.block = self.block, block or Block()
        try:
            yield self.block
        finally:
            self.block = outer

    @contextmanager
    def nested(self, block: Block | None = None) -> Iterator[Block]:
        """Collect the lines of a C++ scope. Code that never returns ends it."""
        self._scopes.append({})
        try:
            with self.aside(block) as inner:
                try:
                    yield inner
                except NeverReturns:
                    self.cut_off()
                except PythonRaises as error:
                    self.raise_now(error)
        finally:
            self._scopes.pop()

    @contextmanager
    def on_trial(self) -> Iterator[None]:
        """Lower code to learn its type, and drop its lines and its names."""
        taken = set(self._taken)
        self._scopes.append({})
        try:
            with self.aside(), suppress(NeverReturns):
                yield
        finally:
            self._scopes.pop()
            self._taken = taken

    @contextmanager
    def inside(self, copy: Copy) -> Iterator[None]:
        """Lower the body of an inline lambda."""
        outer, self.copy = self.copy, copy
        try:
            yield
        finally:
            self.copy = outer

    def raise_now(self, error: PythonRaises) -> None:
        more = ", py::reworded" * (error.is_reworded and self.program.catches_errors)
        text = f"py::raise({quoted(error.name)}, {quoted(error.message)}{more});"
        self.end_with(text, Effect.RAISES)

    def cut_off(self) -> None:
        if not self.block.has_ended:
            self.end_with("py::unreachable();")

    def discard(self, value: Value) -> None:
        """Evaluate it for what it does."""
        if value.form == Form.PARTS:
            for part in value.parts:
                self.discard(part)
        elif value.text == NONE_VALUE.text:
            return  # a row that ignores its arguments, such as `setrecursionlimit`
        elif value.effects & (Effect.WRITES | Effect.RAISES | Effect.REBINDS_LOCAL):
            is_call = value.binding == Binding.POSTFIX and value.text.endswith(")")
            is_plain = (
                is_call or value.type == NONE
            ) and Effect.WRITES in value.effects
            text = value.text if is_plain else f"(void){value.tight()}"
            self.emit(f"{text};", value.effects)

    def result(self, value: Value) -> Value:
        """If its type says all about the value, evaluating it becomes a statement."""
        if value.type == NONE:
            self.discard(value)
            return NONE_VALUE
        if self.program.spelling.is_known(value.type):
            self.discard(value)
            return of_parts(value.type)
        return value

    def fresh_name(self, hint: str) -> str:
        def is_free(name: str) -> bool:
            return self.program.names.is_unused(name) and self._is_free(name)

        name = hint if is_free(hint) else numbered(hint, is_free)
        self._taken.add(name)
        self.program.names.locals.add(name)
        return name

    def _is_free(self, name: str) -> bool:
        is_visible = any(name in scope for scope in self._scopes)
        return not is_visible and name not in self._taken

    def scoped_name(self, python_name: str) -> str:
        """A name for the innermost scope: the user's own, unless it is in use."""
        names, name = self.program.names, cpp_name(python_name)
        if not self._is_free(name) or self.program.is_type_name(name):
            name = numbered(name, lambda n: self._is_free(n) and names.is_unused(n))
            names.locals.add(name)
        self._scopes[-1][name] = None
        return name

    def new_local(self, variable: Variable) -> Slot:
        name = self.scoped_name(variable.symbol.name)
        is_checked = variable in self.program.variables.checked
        slot = Slot(name, variable.type, is_checked, variable.symbol)
        self._scopes[-1][name] = self.locals[variable] = slot
        return slot

    def reuses_local(self, variable: Variable) -> bool:
        """`x = 1` and a later `x = 2` are two variables, but need one C++ variable."""
        if variable in self.locals:
            if any(self.locals[variable] in each.values() for each in self._scopes):
                return True
        is_checked = variable in self.program.variables.checked
        for slot in (slot for scope in self._scopes for slot in scope.values()):
            if slot and slot.symbol is variable.symbol and slot.type == variable.type:
                if not is_checked and not slot.is_checked:
                    self.locals[variable] = slot
                    return True
        return False

    def frames_from(self, pointer: str, frame: Copy) -> dict[Copy, str]:
        """The frames that can be reached through a pointer to `frame`."""
        found = {frame: pointer}
        while isinstance(outer := self.program.home_of(frame), Copy):
            pointer = f"{pointer}->outer" if pointer else "outer"
            found[frame := outer] = pointer
        return found

    def pointer_to(self, frame: Copy) -> str:
        if frame not in self.frames:  # in a method, whose class has been refused
            raise UnknownType
        return self.frames[frame]

    def member(self, home: Home, name: str) -> str:
        """How this function names a static member, or one of a frame within reach."""
        if isinstance(home, Copy):
            if pointer := self.pointer_to(home):
                return f"{pointer}->{name}"
            prefix = "this->"
        elif home is None:
            prefix = "Program::"
        else:
            prefix = f"{self.program.spelling.struct(home)}::"
        is_hidden = any(name in scope for scope in self._scopes)
        is_hidden |= name in self._taken and self.program.names.is_invented(name)
        if home is not self.home and (home is not None or name in self._members):
            is_hidden = True
        if not is_hidden and not self.program.names.is_invented(name):
            self._taken.add(name)
        return prefix * is_hidden + name

    def held(self, value: Value, hint: str = "value") -> Value:
        """The value as it is now, whatever runs later."""
        if value.form == Form.PARTS:
            return of_parts(
                value.type, *(self.held(each, hint) for each in value.parts)
            )
        if value.is_atom and not value.effects:
            return value
        name = self.fresh_name(hint)
        is_stored = value.form == Form.STORED and not value.is_fresh
        spelled = self.spell(value.type) if is_stored else "auto"
        self.emit(f"{mark(name)}{spelled} {name} = {value.text};", value.effects)
        return Value(
            name, value.type, form=value.form, is_atom=True, is_fresh=value.is_fresh
        )

    def safe_from_methods(self, value: Value) -> Value:
        """The runtime borrows its operands, which a user's `__eq__` could then free."""
        purity = self.program.purity
        is_exposed = (not purity.has_pure_methods and may_run_methods(value.type)) or (
            not purity.has_pure_factories and kind_of(value.type) == "defaultdict"
        )
        return (
            self.held(value) if is_exposed and Effect.READS in value.effects else value
        )

    def repeatable(self, value: Value, hint: str = "value") -> Value:
        """The value in a form that may be written several times."""
        return value if value.is_atom else self.held(value, hint)

    def in_order(
        self,
        steps: Iterable[Callable[[], Value]],
        copiers: Mapping[int, Callable[[Value], Value]] = {},
    ) -> list[Value]:
        """Lower operands, so that C++ may then evaluate them in any order.

        `copiers` copy the operand at their position, if a later one may change it.
        """
        lowered: list[tuple[Block, Value]] = []
        try:
            for step in steps:
                with self.aside() as block:
                    value = step()
                lowered.append((block, value))
        except (NeverReturns, PythonRaises):
            for earlier, value in lowered:
                self.splice(earlier)
                self.discard(value)
            self.splice(block)
            raise
        later, pending = Effect.NONE, []
        for block, value in reversed(lowered):
            pending.append((block, value, later))
            later |= block.effects | value.effects
        values = []
        for position, (block, value, later) in enumerate(reversed(pending)):
            self.splice(block)
            if position in copiers and Effect.WRITES in later:
                value = copiers[position](value)
            must_hold = self.conflict(value.effects, later)
            values.append(self.held(value) if must_hold else value)
        return values

    def values(self, nodes: Iterable[ast.expr]) -> list[Value]:
        return self.in_order(partial(self.value, node) for node in nodes)

    def conflict(self, a: Effect, b: Effect) -> bool:
        """Whether it may matter which of the two runs first."""
        seen = Effect.READS | Effect.WRITES | Effect.RAISES
        for first, second in ((a, b), (b, a)):
            if Effect.WRITES in first and second & seen:
                return True
            if Effect.REBINDS_LOCAL in first and second:
                return True
        return self.program.catches_errors and Effect.RAISES in a & b
