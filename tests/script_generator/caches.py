"""Recursive functions behind `lru_cache`. They leave a trace, so each miss shows."""

from tests.script_generator.recursion import FUNCTION, METHOD, MUTUAL, NESTED, form

_RULES = {
    "decorator": [
        "@cache",
        "@lru_cache(«None¦maxsize=None»)",
        "@lru_cache(«None¦maxsize=None»)",
        "@lru_cache(«¦2¦maxsize=1 + 2¦0¦None, True»)",
    ],
    "more": [
        "print(f(3, 1), f(2, «1¦1.0¦True¦-1¦10**30»))",
        "f.cache_clear()\n$more",
        "for q in (2, 3, 2):\n    print(f(q, $integer))",
        "print(«sum¦list¦max»(map(f, range(4), row)))",
        "print(sorted([2, 1, 3], key=f))",
        "print([f(*pair) for pair in [(1, 2), (1, «2¦2, 3»)]])",
        "print(f(1, 1), f.cache_info().hits)",
    ],
    "odd_call": ["$$f(n - 1, 0)", "$$f(n - 1, a=x)", "$$f(*(n - 1, x))", "$$f(n - 1)"],
    "signature": ["n, a", "n, a=1"],
}
# The kinds of key and result decide between a table, rows and a dict.
_NUMERIC = """
    $decorator
    def f($$keys):
        trace.append(($$keys))
        if not 0 < n < 9:
            return «n¦n¦n / 2¦None¦-1987654321¦n > 0¦$number»
        best = 0
        for m in range(«n¦n - 2, n¦-1, n»):
            best += f($$next) or 1
        return best
    def main():
        for n in [$small, $small, «$small¦$integer¦$number¦$hostile», $small]:
            a, m = $integer, n
            print(f($$keys))
            «pass¦pass¦f.cache_clear()»
    """
_KEYS = {
    "n": ["m", "n - 1"],
    "n, a": ["m, a", "n - 1, m", "m, -a", "m, m * 10**10", "m, m > 1"],
    "a, n": ["a, m", "a % 3 - 1, m", "5000 * m, m"],
    "a, n, m": ["a, m, n", "-m, n - 1, m * 2**21"],
}
_FORMS = [
    form(["f"], FUNCTION, **_RULES),
    form(["f"], NESTED, **_RULES),
    form(["«f¦g»"], MUTUAL, **_RULES),
    form(["self.f", "self.other.f"], METHOD, **_RULES),
    *(form([], _NUMERIC, keys=[k], next=calls, **_RULES) for k, calls in _KEYS.items()),
]


def script(rng):
    return rng.choice(_FORMS)(rng)
