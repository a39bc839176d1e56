import random
from itertools import product

from tests.ojlib.random_inputs import integers

from ojlib import mo_order


def test_every_range_is_visited_once_and_the_ends_move_little():
    for n, q in product([0, 1, 50, 10_000], [0, 1, 2, 3000]):
        rng = random.Random(n + q)
        ranges = [sorted(integers(rng, 2, 0, n)) for _ in range(q)]
        order = mo_order(ranges)
        assert sorted(order) == list(range(q))
        path = [(0, 0)] + [ranges[index] for index in order]
        steps = sum(abs(a - c) + abs(b - d) for (a, b), (c, d) in zip(path, path[1:]))
        assert steps <= 2 * n * q**0.5
