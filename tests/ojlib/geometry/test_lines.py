from fractions import Fraction

from tests.ojlib.random_inputs import cases, random_points

from ojlib import line_intersection, orientation


def test_the_point_is_on_both_lines():
    for rng, _ in cases(30):
        a, b, c, d = points = random_points(rng, 4)
        exact = line_intersection(*[tuple(map(Fraction, point)) for point in points])
        moved = (a[0] + d[0] - c[0], a[1] + d[1] - c[1])
        if orientation(a, b, moved) == 0:
            assert exact is None and line_intersection(*points) is None
        else:
            assert orientation(a, b, exact) == orientation(c, d, exact) == 0
            assert repr(line_intersection(*points)) == repr(tuple(map(float, exact)))
