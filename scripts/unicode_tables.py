"""Write the C++ runtime's tables of Unicode, from what the methods of `str` do.

Usage: python3.11 scripts/unicode_tables.py
"""

import sys
import textwrap
import unicodedata
from collections.abc import Callable, Iterable
from itertools import groupby, pairwise
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
OUTPUT = ROOT / "src/ojpack/cpp/runtime/text/unicode_tables.hpp"
# That of PyPy 3.11, whose meaning the translation keeps.
VERSION = "14.0.0"
HEAD = f"""\
// The tables of Unicode {VERSION}. Written by scripts/unicode_tables.py.
#pragma once
#include "unicode.hpp"

namespace py {{
// clang-format off
"""
TAIL = """
// clang-format on
}  // namespace py
"""
FINAL_SIGMA = "ς"


def is_cased(character: str) -> bool:
    return (character + "A").title().endswith("a")


def is_case_ignorable(character: str) -> bool:
    """Whether `lower` looks past it, for the letter before a Σ."""
    alone, after_letter = (f"{start}{character}Σ".lower() for start in ("", "a"))
    return after_letter.endswith(FINAL_SIGMA) and not alone.endswith(FINAL_SIGMA)


SETS: dict[str, Callable[[str], bool]] = {
    "alpha": str.isalpha,
    "case_ignorable": is_case_ignorable,
    "cased": is_cased,
    "decimal": str.isdecimal,
    "digit": str.isdigit,
    "lowercase": str.islower,
    "numeric": str.isnumeric,
    "printable": str.isprintable,
    "uppercase": str.isupper,
}
MAPPINGS = [str.casefold, str.lower, str.title, str.upper]


def run_lengths(has: Callable[[str], bool], characters: list[str]) -> list[int]:
    """The first run and the last are outside the set, and the last is left out."""
    return [len(list(run)) for _, run in groupby(characters, has)][:-1]


def case_rules(change: Callable[[str], str], characters: list[str]) -> list[list[int]]:
    """The fields of each `CaseRule`."""
    rules: list[list[int]] = []
    for code, character in enumerate(characters):
        if (changed := change(character)) == character:
            continue
        first, *others = map(ord, changed)
        effect = [first - code, *others]
        if rules:
            start, span, step, *last_effect = rules[-1]
            gap = code - start - span
            if effect == last_effect and (gap == step or (not span and gap == 2)):
                rules[-1] = [start, span + gap, gap, *effect]
                continue
        rules.append([code, 0, 1, *effect])
    return rules


def table(start: str, items: Iterable[object], end: str) -> str:
    # The spaces only tell `wrap` where a line may end.
    rows = textwrap.wrap(", ".join(map(str, items)), 120, break_on_hyphens=False)
    return "\n".join([start, *(f"  {row.replace(' ', '')}" for row in rows), end])


def header() -> str:
    characters = list(map(chr, range(sys.maxunicode + 1)))
    zeros = [ord(each) for each in characters if unicodedata.decimal(each, 1) == 0]
    gaps = (after - before for before, after in pairwise([0, *zeros]))
    tables = [table("constexpr int gaps_between_zeros[] = {", gaps, "};")]
    for name, has in SETS.items():
        start = f"constexpr CodePoints unicode_{name}{{{{"
        tables.append(table(start, run_lengths(has, characters), "}};"))
    for change in MAPPINGS:
        rules = (",".join(map(str, each)) for each in case_rules(change, characters))
        start = f"constexpr CaseRules {change.__name__}_rules{{"
        tables.append(table(start, (f"{{{each}}}" for each in rules), "};"))
    return HEAD + "".join(f"\n{each}\n" for each in tables) + TAIL


if __name__ == "__main__":
    if unicodedata.unidata_version != VERSION:
        sys.exit(f"This Python's Unicode is not {VERSION}. Run it with Python 3.11.")
    OUTPUT.write_text(header(), "utf-8")
