from itertools import combinations

from tests.ojlib.random_inputs import cases, random_points

from ojlib import closest_pair, squared_distance


def test_against_every_pair():
    for rng, n in cases(25, 16):
        points = random_points(rng, n)
        distances = {
            (i, j): squared_distance(points[i], points[j])
            for i, j in combinations(range(n), 2)
        }
        if distances:
            assert distances[closest_pair(points)] == min(distances.values())
        else:
            assert closest_pair(points) is None
