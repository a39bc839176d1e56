from tests.ojlib.random_inputs import cases, integers

from ojlib.geometry.convex_hull import convex_hull
from ojlib.geometry.segments import orientation


def by_wrapping(points):
    hull = sorted(points)[:1]
    while len(set(points)) > 1:
        x, y = hull[-1]
        ahead = [
            q
            for q in points
            if q != hull[-1] and all(orientation(hull[-1], q, p) >= 0 for p in points)
        ]
        corner = max(ahead, key=lambda q, x=x, y=y: abs(q[0] - x) + abs(q[1] - y))
        if corner == hull[0]:
            break
        hull.append(corner)
    return hull


def test_against_gift_wrapping_with_repeats_and_lines():
    for rng, size in cases(20, 20):
        xs, ys = (integers(rng, size, 0, rng.choice([0, 2, 6, 10**18])) for _ in "xy")
        for points in (list(zip(xs, ys)), [(x, -2 * x) for x in xs]):
            assert convex_hull(iter(points)) == by_wrapping(points)
