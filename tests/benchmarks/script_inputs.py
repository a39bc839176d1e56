"""Inputs for the solvers in fixtures/scripts. Run it with a name to print one."""

import random
import sys
from pathlib import Path

SCRIPTS = Path(__file__).with_name("fixtures") / "scripts"


def rows(header, lines):
    return "".join(" ".join(map(str, row)) + "\n" for row in [header, *lines])


def edges(rng, n, m):
    draw = rng.randint
    return rows((n, m), [(draw(1, n), draw(1, n), draw(1, 999)) for _ in range(m)])


def grid(rng, side, walls):
    lines = [
        "".join(rng.choices(".#", (1 - walls, walls), k=side)) for _ in range(side)
    ]
    return rows((side, side), [["..." + line[3:]] for line in lines])


def inputs(scale):
    """{script: its input}. The work grows in proportion to `scale`."""
    rng = random.Random(1)

    def size(full, power=1):
        return max(4, round(full * scale ** (1 / power)))

    items = [(rng.randint(1, 900), rng.randint(1, 10**6)) for _ in range(100)]
    words = ["".join(rng.choices("acgt", k=size(1200, 2))) for _ in range(2)]
    return {
        "binomials": rows([size(400_000)], []),
        "dijkstra": edges(rng, size(50_000), size(150_000)),
        "edit_distance": "\n".join(words),
        "floyd_warshall": edges(rng, size(150, 3), size(3000)),
        "grid_paths": grid(rng, size(1200, 2), 0.05),
        "heavy_input": edges(rng, size(1000), size(400_000)),
        "heavy_output": rows([size(500_000)], []),
        "knapsack": rows((100, size(20_000)), items),
        "maze_search": grid(rng, size(600, 2), 0.2),
        "partitions": rows((size(2200, 2), 10**9 + 7), []),
        "range_queries": edges(rng, size(100_000), size(200_000)),
        "salesman": rows([size(14, 8)], []),
        "sieve": rows([size(1_000_000)], []),
        "union_find": edges(rng, size(100_000), size(200_000)),
    }


if __name__ == "__main__":
    sys.stdout.write(inputs(1)[sys.argv[1]])
