"""Accepts pairwise coprime positive numbers that cost no more than an exact DP's."""

from __future__ import annotations

from itertools import combinations
from math import gcd


def least_cost(a: list[int]) -> int:
    """Sweeps all of 2 to 58 over the sorted `a`, tracking every prime.

    It assumes only that nothing above 58 beats 1, and that some optimum is
    ordered as `a` is.
    """
    targets = sorted(a, reverse=True)
    # (values chosen, their primes that a smaller value could share) -> cost
    best = {(0, frozenset()): sum(a) - len(a)}
    for value in range(58, 1, -1):
        divisors = [d for d in range(2, value + 1) if value % d == 0]
        primes = {d for d in divisors if all(d % e for e in range(2, d))}
        after = {}
        for (count, used), cost in best.items():
            options = [(count, used, cost)]
            if count < len(a) and used.isdisjoint(primes):
                change = abs(targets[count] - value) - (targets[count] - 1)
                options.append((count + 1, used | primes, cost + change))
            for new_count, new_used, new_cost in options:
                key = (new_count, new_used - {value})
                after[key] = min(after.get(key, new_cost), new_cost)
        best = after
    return min(best.values())


def check(given: str, output: str, answer: str | None) -> str | None:
    n, *a = map(int, given.split())
    words = output.split()
    if len(words) != n:
        return f"expected {n} numbers, got {len(words)}"
    for word in words:
        if not (word.isascii() and word.isdigit() and len(word) < 10 and int(word)):
            return f"{word:.20} is not a small positive integer"
    b = list(map(int, words))
    for x, y in combinations(b, 2):
        if gcd(x, y) > 1:
            return f"{x} and {y} share the factor {gcd(x, y)}"
    cost, least = sum(abs(x - y) for x, y in zip(a, b)), least_cost(a)
    if cost > least:
        return f"the sum of differences is {cost}, but {least} is possible"
    return None
