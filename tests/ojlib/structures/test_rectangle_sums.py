from tests.ojlib.random_inputs import cases, integers, raises

from ojlib import RectangleSums


def test_against_checking_each_point():
    for rng, n in cases(18, 3):
        points = [integers(rng, 3, -4, 4) for _ in range(n)]
        sums = RectangleSums(iter(points))
        for turn in range(40):
            if n and turn > 15:
                index, amount = rng.randrange(n), rng.randint(-9, 9)
                sums.add(index, amount)
                points[index][2] += amount
            left, right = sorted(integers(rng, 2, -5, 5))
            low, high = sorted(integers(rng, 2, -5, 5))
            inside = [w for x, y, w in points if left <= x < right and low <= y < high]
            assert sums.query(left, low, right, high) == sum(inside)
        raises(IndexError, sums.add, n, 1)
        raises(ValueError, sums.query, 0, 1, 0, 0)
