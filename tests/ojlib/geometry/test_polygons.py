from itertools import product

from tests.ojlib.random_inputs import cases, integers

from ojlib import convex_hull, doubled_area, point_in_polygon, polygon_area


def polygons():
    """Simple ones: hulls, and jagged roofs over a floor, upright and on their side."""
    for rng, n in cases(7, 4):
        roof = [(x, y) for x, y in enumerate(integers(rng, n + 2, 1, 5))]
        house = [(0, 0), (n + 1, 0), *roof[::-1]]
        yield from (house, convex_hull(house), [(-y, x) for x, y in house])


def test_areas_and_insides_agree_by_picks_theorem():
    for polygon in polygons():
        for corners, sign in ((polygon, 1), (polygon[::-1], -1)):
            xs, ys = (range(min(axis) - 1, max(axis) + 2) for axis in zip(*corners))
            grid = list(product(xs, ys))
            inside = sum(point_in_polygon(p, corners, strict=True) for p in grid)
            on_sides = sum(point_in_polygon(p, corners) for p in grid) - inside
            assert doubled_area(corners) == sign * (2 * inside + on_sides - 2)
            assert polygon_area(corners) == inside + on_sides / 2 - 1


def test_no_corner_and_one():
    assert doubled_area([]) == polygon_area([(1, 2)]) == 0
    assert not point_in_polygon((1, 2), [])
    assert point_in_polygon((1, 2), [(1, 2)])
