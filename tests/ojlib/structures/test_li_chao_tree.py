from tests.ojlib.random_inputs import cases, integers, raises

from ojlib import LiChaoTree


def test_against_trying_each_segment():
    for rng, n in cases(18, 3):
        xs = integers(rng, n, -15, 15)
        tree, segments = LiChaoTree(iter(xs)), []
        for _ in range(20):
            line = rng.randint(-5, 5), rng.randint(-30, 30)
            start, stop = sorted(integers(rng, 2, -16, 16))
            if rng.random() < 0.2:
                start, stop = -99, 99
                tree.add(*line)
            else:
                tree.add_segment(start, stop, *line)
            segments.append((range(start, stop), *line))
            for x in xs:
                ys = [a * x + b for span, a, b in segments if x in span]
                assert tree.minimum(x) == min(ys, default=None)
        raises(ValueError, tree.minimum, 16)
        raises(ValueError, tree.minimum, -16)
