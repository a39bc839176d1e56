from itertools import product

from ojlib.geometry.segments import orientation, point_on_segment, segments_intersect


def test_orientation_is_exact_where_floats_are_not():
    big = 10**18
    turns = [orientation((0, 0), (big, big), (big + 1, big + d)) for d in (0, 1, 2)]
    assert turns == [-1, 0, 1]


def test_every_pair_of_segments_on_a_small_grid():
    # Segments on this grid meet only at multiples of 1/840 of their length.
    grid = list(product(range(3), repeat=2))
    points = {
        (a, b): {
            (a[0] * t + b[0] * (840 - t), a[1] * t + b[1] * (840 - t))
            for t in range(841)
        }
        for a, b in product(grid, repeat=2)
    }
    for first, second in product(points, repeat=2):
        meet = not points[first].isdisjoint(points[second])
        assert segments_intersect(*first, *second) is meet


def test_a_point_is_on_a_segment_that_it_intersects():
    for point, a, b in product(product(range(4), repeat=2), repeat=3):
        assert point_on_segment(point, a, b) == segments_intersect(point, point, a, b)
