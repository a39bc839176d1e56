import random
from bisect import bisect_left, bisect_right, insort
from unittest import mock

from tests.ojlib.random_inputs import cases, integers, raises

from ojlib.structures import sorted_list
from ojlib.structures.sorted_list import SortedList, SortedSet


def exercise(kind, rng, size, steps, top):
    plain = integers(rng, size, 0, top)
    values = kind(iter(plain))
    plain = sorted(set(plain) if kind is SortedSet else plain)
    for step in range(steps):
        x = rng.randint(-1, top + 1)
        left, right = bisect_left(plain, x), bisect_right(plain, x)
        assert (values.bisect_left(x), values.bisect_right(x)) == (left, right)
        assert (x in values, values.count(x)) == (left < right, right - left)
        assert values.at_most(x) == (plain[right - 1] if right else None)
        assert values.at_least(x, "no") == (plain[left] if plain[left:] else "no")
        # It grows for the first half, then shrinks to nothing.
        if rng.random() < (0.8 if 2 * step < steps else 0.1):
            values.add(x)
            if kind is SortedList or left == right:
                insort(plain, x)
        elif plain and rng.random() < 0.7:
            index = rng.randrange(-len(plain), len(plain))
            assert values[index] == plain[index]
            assert values.pop(index) == plain.pop(index)
        else:
            assert values.discard(x) == (left < right)
            del plain[left : min(left + 1, right)]
        assert len(values) == len(plain)
    assert list(values) == plain == list(reversed(values))[::-1]
    raises(IndexError, values.pop, len(plain))
    raises(IndexError, values.__getitem__, -len(plain) - 1)


def test_with_tiny_buckets_that_split_and_vanish():
    with mock.patch.object(sorted_list, "_BUCKET_SIZE", 2):
        for rng, size in cases(20, 3):
            for kind in (SortedList, SortedSet):
                exercise(kind, rng, size, 150, rng.choice([1, 10, 100]))


def test_with_real_buckets():
    exercise(SortedList, random.Random(1), 1500, 8000, 500)
