from tests.ojlib.random_inputs import cases, integers, raises

from ojlib.structures.general_lines import GeneralLines


def test_against_every_line():
    for rng, size in cases(50, 6):
        top = rng.choice([2, 30, 10**20])
        lines, plain = GeneralLines(), []
        for slope in integers(rng, size, -top, top):
            # Tangents of a parabola all stay on the hull.
            intercept = rng.randint(-top, top) if size % 2 else slope * slope
            lines.add(slope, intercept)
            plain.append((slope, intercept))
            for x in integers(rng, rng.choice([0, 0, 5]), -2 * top, 2 * top):
                assert lines.minimum(x) == min(a * x + b for a, b in plain)


def test_no_lines():
    raises(ValueError, GeneralLines().minimum, 0)
