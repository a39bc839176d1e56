"""Each type of integer is exact up to its limit, and hands over to the next past it."""

import math
import shutil
from itertools import product

import pytest
from tests.cpp_batch import (
    WIDTHS,
    compiled,
    from_each_width,
    outcome_of,
    translated_source,
)

pytestmark = pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
SIZES = [
    0,
    1,
    3,
    10**18,
    *(2**n + d for n in (62, 63, 64, 127) for d in (-1, 0)),
    3**70,
]
NUMBERS = sorted({sign * size for size in SIZES for sign in (1, -1)})
EXPRESSIONS = [
    *(f"a {op} b" for op in "+ - * & | ^ < == >=".split()),
    *(f"a {op} (b or 1)" for op in "// % /".split()),
    "a * a % (b or 1)",
    "a << b % 131",
    "a >> b % 131",
    "-a",
    "~a",
    "a ** (b % 4)",
    "(-1) ** abs(a)",
    "pow(a, 5, b or 1)",
    "math.gcd(a, b)",
    "math.isqrt(abs(a))",
    "math.comb(abs(a), 2)",
    "a.bit_length(), a.bit_count(), hash(a), f'{a:x}'",
    "float(a), int(float(a)), a < float(b), a == float(b)",
    "len({a, b}), [7, 8][a:b]",
    "min(a if a else math.inf, b) + 1",
]
BRANCHES = "".join(
    f"    if which == {n}: print({e})\n" for n, e in enumerate(EXPRESSIONS)
)
SCRIPT = f"""
import math, sys
def results(which, a, b):
{BRANCHES}
which = int(input())
for line in sys.stdin:
    a, b = map(int, line.split())
    results(which, a, b)
"""


@pytest.fixture(scope="module")
def binary(tmp_path_factory):
    text = from_each_width(translated_source(SCRIPT))
    return compiled(text, tmp_path_factory.mktemp("widths") / "a.exe")


def printed(expression, a, b):
    values = eval(f"({expression},)", {"math": math, "a": a, "b": b})
    return " ".join(map(str, values))


@pytest.mark.parametrize("start", range(len(WIDTHS)), ids=WIDTHS)
def test_every_operation_at_the_limits(binary, start):
    """A run ends at its first overflow, so each size of result has its own run."""
    for which, expression in enumerate(EXPRESSIONS):
        groups = {}
        for a, b in product(NUMBERS, repeat=2):
            line = printed(expression, a, b)
            words = [int(each) for each in line.split() if each.lstrip("-").isdigit()]
            bits = max((n if n >= 0 else ~n).bit_length() for n in (a, b, *words))
            groups.setdefault((bits > 63, bits > 127, bits in (64, 128)), {})[
                a, b
            ] = line
        for group in groups.values():
            given = "".join(f"{a} {b}\n" for a, b in group)
            output, error = outcome_of([binary, start], f"{which}\n{given}".encode())
            found = dict(zip(group, output.decode().splitlines()))
            assert (found, error) == (group, None), expression


@pytest.mark.parametrize(
    "expression, widths",
    [
        ("n + 10**18", "Int64 BigInt"),
        ("n * n % 998244353", "Int64 BigInt"),
        ("n * n", "Int64 Int128 BigInt"),
        ("n + (1 << 62)", "Int64 Int128 BigInt"),
        ("n + 10**20", "Int128 BigInt"),
        ("n + 10**50", "BigInt"),
    ],
)
def test_a_program_gets_the_widths_that_may_pay(expression, widths):
    main = translated_source(f"n = int(input())\nprint({expression})").splitlines()[-1]
    assert [each for each in WIDTHS if each in main] == widths.split()
