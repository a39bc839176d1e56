"""Writes random programs from rules. A rule is a name with a list of templates.

In a template:

    $name     is one of that rule's templates, drawn anew each time
    $$name    is the same one throughout the program
    «a¦b¦c»   is one of these; they may nest

A template is dedented, and its later lines are indented as the line that it stands in.
A rule's first template must not lead back to the rule, since deep nesting takes that.
"""

import re
from textwrap import dedent
from typing import NamedTuple

_CHOICE = re.compile("«([^«»]*)»")
_RULE = re.compile(r"(\$\$?)([a-z_0-9]+)")

# What every topic may use.
COMMON = {
    "small": ["1", "0", "2", "3", "4", "5", "7"],
    "integer": [*["$small"] * 6, "-1", "-$small", "10**9 + 7", "2**63", "-(10**30)"],
    "number": [*["$integer"] * 4, "2.0", "-0.0", "0.1", "True", "False", "$infinite"],
    "infinite": ["float('inf')", "-float('inf')", "float('nan')"],
    "hostile": [*["$number"] * 4, "None", "'a'", "''", "(1, 2)", "[1]", "b'1'"],
    "given": ["3\n1 2 3\n"],
}


class Program(NamedTuple):
    text: str
    # All of stdin.
    given: str


class Grammar:
    """The rule "program" gives the text, and the rule "given" its stdin."""

    def __init__(self, rules, deepest=7):
        self.deepest = deepest
        self.rules = {**COMMON, **rules}

    def __call__(self, rng):
        kept = {}

        def draw(name, depth):
            templates = self.rules[name]
            text = rng.choice(templates) if depth < self.deepest else templates[0]
            if text.startswith("\n "):
                text = dedent(text).strip("\n")
            while _CHOICE.search(text):
                text = _CHOICE.sub(lambda m: rng.choice(m[1].split("¦")), text)
            return _RULE.sub(lambda match: filled(match, depth + 1), text)

        def filled(match, depth):
            sign, name = match.groups()
            if sign == "$$" and name not in kept:
                kept[name] = draw(name, depth)
            text = kept[name] if sign == "$$" else draw(name, depth)
            line = match.string[: match.start()].rpartition("\n")[2]
            return text.replace("\n", "\n" + re.match(" *", line)[0])

        return Program(draw("program", 0) + "\n", draw("given", 0))
