from math import atan2, gcd

from tests.ojlib.random_inputs import cases, random_points

from ojlib import sort_by_angle


def angle_and_distance(point):
    x, y = point
    steps = gcd(x, y)
    return atan2(y // (steps or 1), x // (steps or 1)), steps


def test_against_floats_where_they_suffice():
    for rng, n in cases(20):
        points = random_points(rng, n)
        wanted = sorted(points, key=angle_and_distance)
        assert sort_by_angle(iter(points)) == wanted
        moved = [(x + 5, y - 2, "label") for x, y in points]
        assert [(x - 5, y + 2) for x, y, _ in sort_by_angle(moved, (5, -2))] == wanted


def test_angles_that_floats_cannot_tell_apart():
    points = [(10**18 + i + 1, 10**18 + i) for i in range(30)]
    assert sort_by_angle(points[::-1]) == points
