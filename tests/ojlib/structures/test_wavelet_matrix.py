from tests.ojlib.random_inputs import bad_ranges, cases, integers, raises, ranges

from ojlib import WaveletMatrix


def test_against_sorting_each_range():
    for rng, n in cases(12, 4):
        values = integers(rng, n, -rng.randint(0, 9), rng.randint(0, 9))
        matrix = WaveletMatrix(iter(values))
        assert len(matrix) == n
        for start, stop in ranges(n):
            part, x = sorted(values[start:stop]), rng.randint(-10, 10)
            found = [matrix.kth_smallest(start, stop, k) for k in range(len(part))]
            assert found == part
            assert matrix.count_below(start, stop, x) == sum(v < x for v in part)
            assert matrix.count(start, stop, x) == part.count(x)
        raises(IndexError, matrix.kth_smallest, 0, n, n)
        for start, stop in bad_ranges(n):
            raises(IndexError, matrix.count_below, start, stop, 0)
