"""The loop that runs a function's numbered steps, and the stack of its callers."""

import ast
from collections.abc import Callable, Mapping

from ojpack.bundler.analysis.values.inference import may_fall_through
from ojpack.bundler.optimize.script import Script
from ojpack.bundler.syntax.tree import Line

Code = list[ast.stmt]
RETURN = -1


class Steps:
    def __init__(self, script: Script, has_result: bool) -> None:
        self.script = script
        self.has_result = has_result
        # PyPy keeps a list of integers unboxed, so other values get their own.
        self.names = {
            name.upper(): script.fresh(name)
            for name in ("step", "result", "stack", "objects")
        }
        self.has_objects = False
        self.bodies: list[Code] = []
        self.remarks: dict[int, str] = {RETURN: "Return to the caller."}
        self.waiting: list[tuple[int, Callable[[], Code]]] = []

    def build(self, code: str, **holes: str | int | ast.expr | Code) -> Code:
        return self.script.build(code, **self.names, **holes)

    def new(self) -> int:
        self.bodies.append([])
        return len(self.bodies) - 1

    def fill(self, step: int, code: Code, source: ast.AST | None = None) -> None:
        self.bodies[step] = code
        if source:
            is_call = isinstance(source, ast.Call)
            self.remarks[step] = (
                "Back from the call." if is_call else "The loop's next round."
            )

    def later(self, step: int, make: Callable[[], Code]) -> None:
        self.waiting.append((step, make))

    def go_to(self, step: int, in_loop: bool = False) -> Code:
        return self.build(f"STEP = {step}\n{'break' if in_loop else 'continue'}")

    def leave_if_returned(self, in_loop: bool) -> Code:
        return self.build(f"if STEP == {RETURN}: {'break' if in_loop else 'continue'}")

    def give_back(self, value: ast.expr | None) -> Code:
        code = "RESULT = VALUE" if value else "RESULT = None" * self.has_result
        return self.build(code, VALUE=value or 0)

    def result(self) -> ast.expr:
        return self.script.expression(
            "RESULT" if self.has_result else "None", **self.names
        )

    def push(self, saved: Mapping[str, bool], resume: int) -> Code:
        self.has_objects |= not all(saved.values())
        lines = [
            line
            for name, is_integer in saved.items()
            for line in self.build(f"{_stack_for(is_integer)}.append(NAME)", NAME=name)
        ]
        return lines + self.build(f"STACK.append({resume})")

    def pop(self, saved: Mapping[str, bool]) -> Code:
        return [
            line
            for name, is_integer in reversed(list(saved.items()))
            for line in self.build(f"NAME = {_stack_for(is_integer)}.pop()", NAME=name)
        ]

    def loop(self) -> Code:
        while self.waiting:
            step, make = self.waiting.pop(0)
            self.bodies[step] = make()
        last = self.build(
            f"if not STACK: return {'RESULT' * self.has_result}\nSTEP = STACK.pop()"
        )
        code: Code = []
        for step, body in [*enumerate(self.bodies), (RETURN, last)]:
            code += self.build(
                f"if STEP == {step}: BODY",
                BODY=body if step == RETURN else self._ending(body),
            )
            if step in self.remarks:
                self.script.tree.beside[code[-1]] = f"# {self.remarks[step]}"
        lists = "STACK, OBJECTS = [], []" if self.has_objects else "STACK = []"
        whole = self.build(f"{lists}\nSTEP = 0\nwhile True: BODY", BODY=code)
        remark = (
            "# A recursive call pushes its variables, and the step to come back to."
        )
        self.script.tree.above[whole[0]] = [Line(remark)]
        return whole

    def _ending(self, block: Code) -> Code:
        """With `else` in place of `continue`, so that a later step follows at once."""
        for place, statement in enumerate(block):
            if isinstance(statement, ast.Continue):
                return block[:place]
            if isinstance(statement, ast.If):
                rest = block[place + 1 :]
                open_ends = [
                    b for b in (statement.body, statement.orelse) if may_fall_through(b)
                ]
                if len(open_ends) < 2 or not rest:
                    for end in open_ends:
                        end += rest
                    statement.body = self._ending(statement.body)
                    statement.orelse = self._ending(statement.orelse)
                    return block[: place + 1]
        return block


def _stack_for(is_integer: bool) -> str:
    return "STACK" if is_integer else "OBJECTS"
