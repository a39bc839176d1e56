# main
# Limits: 0.5 s, 64 MiB
"""Count the shortest paths."""

import sys

# --- graph ---

# Graphs as adjacency lists.


# Both directions.
def graph_build(n, edges):
    """Vertices count from 0."""
    neighbours = [[] for _ in range(n)]
    for u, v in edges:
        neighbours[u].append(v)  # forwards
        neighbours[v].append(u)
    return neighbours


# --- modular ---

MOD = 998_244_353  # a prime


def power(x, e):
    return pow(x, e, MOD)


# --- solution ---

# for the recursion limit


LIMIT = 10**6
# The helpers.


sys.setrecursionlimit(LIMIT)


def build(n):
    # A path.
    return graph_build(n, [(i, i + 1) for i in range(n - 1)])


print(power(len(build(3)), MOD - 2))  # the inverse
# The end.
