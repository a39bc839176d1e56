"""The textbook DP: every value for every position, over the sets of primes in use."""

import sys
from math import gcd

PRIMES = [p for p in range(2, 60) if all(p % d for d in range(2, p))]
# A value with no repeated factor, which stands for its set of primes.
RADICALS = [1] * 60
for prime in PRIMES:
    for multiple in range(prime, 60, prime):
        RADICALS[multiple] *= prime


def solve(a: list) -> list:
    best = {1: (0, [])}
    for target in a:
        longer = {}
        for used, (cost, b) in best.items():
            # From 2 * target - 1 up, nothing is closer than 1.
            for value in range(1, max(2, 2 * target - 1)):
                if gcd(used, value) == 1:
                    key, total = used * RADICALS[value], cost + abs(target - value)
                    if key not in longer or total < longer[key][0]:
                        longer[key] = (total, b + [value])
        best = longer
    return min(best.values())[1]


if __name__ == "__main__":
    print(*solve(list(map(int, sys.stdin.read().split()))[1:]))
