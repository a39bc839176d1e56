from itertools import product
from math import dist, isclose

from tests.ojlib.random_inputs import raises

from ojlib import distance_to_line, distance_to_segment, squared_distance


def test_against_walking_along():
    # The nearest point lies at a multiple of 1/40 of the way, in so small a grid.
    for point, a, b in product(product(range(3), repeat=2), repeat=3):
        assert squared_distance(a, b) == round(dist(a, b) ** 2)
        along = [
            dist(point, [u + (v - u) * step / 40 for u, v in zip(a, b)])
            for step in range(-80, 121)
        ]
        near = min(along[80:121])
        assert isclose(distance_to_segment(point, a, b), near, abs_tol=1e-12)
        if a != b:
            assert isclose(distance_to_line(point, a, b), min(along), abs_tol=1e-12)
    raises(ValueError, distance_to_line, (0, 0), (1, 1), (1, 1))
