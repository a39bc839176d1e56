"""Tries every order of the cities, sharing work between orders (Held-Karp)."""

import sys


def solve(populations: list) -> list:
    def fare(source: int, target: int) -> int:
        return populations[target] * (1000 // populations[source])

    n = len(populations)
    # The cheapest path from home for each set of cities and last city.
    best = {(1, 0): (0, [0])}
    for _ in range(n - 1):
        longer = {}
        for (seen, last), (cost, path) in best.items():
            for city in range(n):
                if not seen >> city & 1:
                    key = (seen | 1 << city, city)
                    option = (cost + fare(last, city), path + [city])
                    longer[key] = min(longer.get(key, option), option)
        best = longer
    _, path = min((cost + fare(path[-1], 0), path) for cost, path in best.values())
    return [city + 1 for city in path]


if __name__ == "__main__":
    print(*solve(list(map(int, sys.stdin.read().split()))[1:]))
