"""Accepts a tour from city 1 that costs no more than the quadratic DP's."""

from __future__ import annotations


def fare(source: int, target: int) -> int:
    return target * (1000 // source)


def least_cost(populations: list[int]) -> int:
    """The cost of the best pyramidal tour, which is optimal on a Monge matrix."""
    p = sorted(populations)
    # Two paths cover the cities up to j. One ends at j and the other at i; j is
    # on the way up in up[i], and on the way down in down[i].
    up, down = [fare(p[0], p[1])], [fare(p[1], p[0])]
    for j in range(2, len(p)):
        new_up = min(cost + fare(p[i], p[j]) for i, cost in enumerate(down))
        new_down = min(cost + fare(p[j], p[i]) for i, cost in enumerate(up))
        climb, fall = fare(p[j - 1], p[j]), fare(p[j], p[j - 1])
        up = [cost + climb for cost in up] + [new_up]
        down = [cost + fall for cost in down] + [new_down]
    return min(
        min(up[i] + fare(p[-1], p[i]), down[i] + fare(p[i], p[-1]))
        for i in range(len(up))
    )


def check(given: str, output: str, answer: str | None) -> str | None:
    n, *populations = map(int, given.split())
    words = output.split()
    if sorted(words) != sorted(map(str, range(1, n + 1))):
        return f"expected each of the cities 1 to {n} once"
    if words[0] != "1":
        return f"the tour starts at city {words[0]}, not at city 1"
    stops = [populations[int(word) - 1] for word in words]
    cost = sum(map(fare, stops, stops[1:] + stops[:1]))
    least = least_cost(populations)
    if cost > least:
        return f"the tour costs {cost}, but {least} is possible"
    return None
