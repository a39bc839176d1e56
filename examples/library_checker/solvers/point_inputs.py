"""Sets of points at the official bounds, for the generators."""

import random
from math import cos, pi, sin

MOST = 10**9


def scattered(count):
    rng = random.Random(count)
    xs, ys = (rng.choices(range(-MOST, MOST + 1), k=count) for _ in "xy")
    return list(zip(xs, ys))


def on_a_circle(count):
    """Shuffled, and many of them corners of the hull."""
    angles = [2 * pi * i / count for i in range(count)]
    random.Random(count).shuffle(angles)
    return [(round(MOST * cos(a)), round(MOST * sin(a))) for a in angles]


def listed(points):
    return f"{len(points)}\n" + "".join(f"{x} {y}\n" for x, y in points)


def as_cases(points, size):
    """An input of several cases, each with `size` of the points."""
    cases = [listed(points[i : i + size]) for i in range(0, len(points), size)]
    return f"{len(cases)}\n" + "".join(cases)
