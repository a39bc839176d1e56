from tests.ojlib.random_inputs import ranges

from ojlib.sequences.binary_search import first_true, last_true


def test_every_range_and_threshold_without_asking_outside():
    for start, stop in ranges(9):
        inside = range(start - 5, stop - 5)
        for edge in range(-6, 6):
            high = {x: x >= edge for x in inside}
            low = {x: x < edge for x in inside}
            first = min(filter(high.get, inside), default=inside.stop)
            last = max(filter(low.get, inside), default=inside.start - 1)
            assert first_true(inside.start, inside.stop, high.__getitem__) == first
            assert last_true(inside.start, inside.stop, low.__getitem__) == last


def test_huge_and_backward_ranges():
    assert first_true(0, 10**40, lambda x: x * x >= 10**60) == 10**30
    assert (first_true(5, 2, bool), last_true(5, 2, bool)) == (2, 4)
