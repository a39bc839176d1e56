from operator import le, lt

from tests.ojlib.random_inputs import cases, integers

from ojlib.sequences.increasing_subsequence import longest_increasing_subsequence


def test_against_the_quadratic_method():
    for rng, size in cases(80, 3):
        slope = rng.choice([0, 0, 5, 0.5, -(10**20)])
        values = [slope * i + x for i, x in enumerate(integers(rng, size))]
        for before in (lt, le):
            best = []
            for value in values:
                shorter = [n for n, v in zip(best, values) if before(v, value)]
                best.append(1 + max(shorter, default=0))
            found = longest_increasing_subsequence(values, strict=before is lt)
            assert len(found) == max(best, default=0)
            for i, j in zip(found, found[1:]):
                assert i < j and before(values[i], values[j])
