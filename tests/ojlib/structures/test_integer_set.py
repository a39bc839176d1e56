import random

from tests.ojlib.random_inputs import raises

from ojlib import IntegerSet


def test_against_a_set():
    for limit in 0, 1, 2, 31, 32, 33, 1023, 1024, 1025, 32767, 32768, 40000:
        rng = random.Random(limit)
        near = [0, limit - 1, *(rng.randint(0, limit) for _ in range(4))]
        pool = [x + step for x in near for step in (-1, 0, 1, 32)]
        members = {x for x in pool[::3] if 0 <= x < limit}
        fast = IntegerSet(limit, members)
        for _ in range(200):
            x = rng.choice(pool)
            if rng.random() < 0.7:
                assert fast.discard(x) == (x in members)
                members.discard(x)
            elif 0 <= x < limit:
                fast.add(x)
                members.add(x)
            else:
                raises(IndexError, fast.add, x)
            assert len(fast) == len(members) and list(fast) == sorted(members)
            x = rng.choice(pool)
            assert (x in fast) == (x in members)
            assert fast.at_least(x) == min((y for y in members if y >= x), default=None)
            assert fast.at_most(x, -1) == max(
                (y for y in members if y <= x), default=-1
            )
