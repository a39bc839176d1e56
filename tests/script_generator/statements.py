"""Statements and expressions of all kinds. Names are few, so that they collide."""

from tests.script_generator.grammar import Program

VARIABLES = ["a", "b", "c", "i", "K", "tmp"]
# Also builtins, or names that the optimiser would like to use.
RARE_VARIABLES = ["sum", "max", "main", "read_line", "a_copy", "sys", "e", "__p"]
PRELUDE = """\
def note(x):
    print("note", x)
    return x
def bump():
    global {shared}
    {shared} = note(len(row))
    row.append(1)
    return {shared}
row = [3, 1, 4, 1]
"""
HEADS = [
    "import sys",
    "from math import *",
    "from sys import stdin",
    '"""Doc."""',
    "# A comment.",
    "class Noisy:\n    def __del__(self): print('del')",
    "class Noisy:\n    def __repr__(self): return str(note(1))",
]


def script(rng):
    return Program(_Writer(rng).script(), "3\n 4 \r\n" * 6 + "5")


class _Writer:
    def __init__(self, rng):
        self.rng = rng
        self.names = VARIABLES + rng.sample(RARE_VARIABLES, rng.choice([0, 0, 1, 2]))
        self.functions = []
        self.step = rng.choice(["    ", "    ", "\t", "  "])
        self.shows_errors = rng.random() < 0.3
        self.heads = [head for head in HEADS if rng.random() < 0.15]

    def script(self):
        rng = self.rng
        lines = [*self.heads, PRELUDE.format(shared=rng.choice(["z", "z", "a", "K"]))]
        starts = [f"{n} = {self.number()}" for n in self.names if rng.random() < 0.98]
        cut = rng.choice([0, len(starts), rng.randint(0, len(starts))])
        lines += starts[:cut]
        for _ in range(rng.randint(0, 3)):
            lines += self.definition(1)
        body = starts[cut:] + self.block(2) + self.loop(2, False) + self.block(2)
        body.append(f"print({self.name()}, {self.name()}, row)")
        if rng.random() < 0.25:
            body = ["if __name__ == '__main__':", *self.indented(body)]
        return "\n".join(lines + body) + "\n"

    def name(self):
        return self.rng.choice(self.names)

    def number(self):
        return self.rng.choice(["1", "2", "-3", "7", "2.0", "True", "10**18 + 3", "5"])

    def indented(self, lines):
        return [self.step + line for line in lines]

    def fill(self, template, depth):
        """E is an expression, N a name, and V one name throughout."""
        same = self.name()
        fillers = {
            "E": lambda: self.expression(depth),
            "N": self.name,
            "V": lambda: same,
        }
        first, *rest = template.split("$")
        return first + "".join(fillers[part[0]]() + part[1:] for part in rest)

    def expression(self, depth):
        rng = self.rng
        if depth <= 0 or rng.random() < 0.25:
            return self.name() if rng.random() < 0.8 else self.number()
        if self.functions and rng.random() < 0.25:
            name, count = rng.choice(self.functions)
            return self.fill(f"{name}({', '.join(['$E'] * count)})", depth - 1)
        templates = [
            *["min($E, $E)", "max($E, $E)", "max($E, $E, $E)"] * 2,
            *["$E + $E", "($E - $E)", "-$N", "$E % $N", "$N ** 0", "note($E)"],
            *["bump()", "row[$N > 1]", "row.pop()", "($E < $E)", "($E < $E < $E)"],
            *["($E and $E)", "($E if $E else $E)", "($N := $E)", "($E, $E)[1]"],
            *["sum([$E for $N in row[:2]])", "max($E for $N in ($E, 2))"],
            *["(lambda $N: $E)($E)", "sorted(row, key=lambda $N: $E)[0]"],
            *["int(input())", "len(input().split())", "len(f'{$N=} {min($N, 2)}')"],
            *["min($E,  # why\n $E)", "max(($E +\n 1), $E)", "len('''\n é''')"],
        ]
        return self.fill(rng.choice(templates), depth - 1)

    def simple(self):
        templates = [
            *["$N = $E", "$V = max($V, $E)", "$N += $E", "print($E)"] * 3,
            *["$N, $N = $E, $E", "$N = $N = $E", "row[$N > 1] += $E", "row[0] = $E"],
            *["row.append($E)", "print($E, $E)", "print(row, $E, '%s{}', sep='%')"],
            *[
                "print($N, *row)",
                "print(*row)",
                "print($E, end='')",
                "print(input('?'), input())",
            ],
            *["later = lambda: $E; $N = $E; print(later())", "$N: int = $E"],
            *["lazy = ($E for _ in 'ab'); $N = $E; print(*lazy)", "$N = $E  # why"],
        ]
        if self.rng.random() < 0.1:
            templates = ["$V = $E; del $V", "$N: int", "print(eval('$N'))"]
            templates += ["import math as m"]
            templates += ["print((lambda: 1).__qualname__)", "print(repr(row))"]
            templates += ["print(repr(__import__('sys').stdin.readline()))"]
            templates += ["held = Noisy(); print(1, held and 2)"] * sum(
                "Noisy" in head for head in self.heads
            )
        return self.fill(self.rng.choice(templates), 2)

    def block(self, depth, in_function=False):
        count = self.rng.randint(1, 3)
        return [
            line for _ in range(count) for line in self.statement(depth, in_function)
        ]

    def inner_block(self, depth, in_function):
        """Its functions may never be defined, so later code seldom calls them."""
        known = list(self.functions)
        lines = self.block(depth - 1, in_function)
        if self.rng.random() < 0.9:
            self.functions = known
        return lines

    def loop(self, depth, in_function):
        rng = self.rng
        header = self.fill(
            rng.choice(
                ["for $N in range(2):"] * 4 + ["for $N in ():", "for $N in [$E]:"]
            ),
            1,
        )
        lines = [header, *self.indented(self.inner_block(depth, in_function))]
        if rng.random() < 0.2:
            lines += self.indented([self.fill("if $E: break", 1)])
            lines += ["else:", *self.indented(self.block(0))]
        return lines

    def statement(self, depth, in_function):
        rng = self.rng

        def under(header):
            body = self.inner_block(depth, in_function)
            return [self.fill(header, 2), *self.indented(body)]

        kind = rng.randrange(16) if depth > 0 else -1
        if kind in (0, 1):
            return self.loop(depth, in_function)
        if kind == 2:
            tails = [
                under(tail) for tail in ("elif $E:", "else:") if rng.random() < 0.5
            ]
            return sum(tails, under("if $E:"))
        if kind == 3:
            handler = ["except Exception:", self.step + "print('failed')"]
            if self.shows_errors:
                handler = ["except Exception as x:", self.step + "print(repr(x))"]
            return (
                under("try:")
                + handler
                + (under("finally:") if rng.random() < 0.3 else [])
            )
        if kind == 4:
            return self.definition(depth - 1, in_function)
        if kind == 5:
            return [self.fill("if $E: ", 1) + self.simple()]
        if kind == 6:
            shown = "print(C.__qualname__, C.f.__qualname__, C().f(), dir(C)[-3:])"
            body = [self.fill("$N = $E", 1), self.fill("def f(self): return $E", 1)]
            return ["class C:", *self.indented(body), shown]
        if kind == 7:
            return [self.fill("while $E:", 2), *self.indented([self.simple(), "break"])]
        return [self.simple()]

    def definition(self, depth, in_function=False):
        rng = self.rng
        name = f"f{rng.randrange(10**4)}"
        parameters = rng.sample(self.names, rng.randint(0, 2))
        header, result = ", ".join(parameters), self.expression(2)
        if rng.random() < 0.2:
            lines = [f"{name} = lambda {header}: {result}"]
        else:
            body = self.block(depth, True) if rng.random() < 0.4 else []
            shared = [
                n
                for n in self.names
                if body and n not in parameters and rng.random() < 0.5
            ]
            body = [f"global {', '.join(shared)}"] * bool(shared) + body
            lines = [
                f"def {name}({header}):",
                *self.indented([*body, f"return {result}"]),
            ]
        if not in_function:
            self.functions.append((name, len(parameters)))
        return lines
