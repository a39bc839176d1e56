from tests.ojlib.random_inputs import cases, integers, raises

from ojlib import IntervalSet


def test_against_a_set():
    for rng, n in cases(10, 3):
        intervals, members = IntervalSet(), set()
        for _ in range(20):
            start, stop = sorted(integers(rng, 2, -n, n))
            span = set(range(start, stop))
            if rng.random() < 0.5:
                assert intervals.add(start, stop) == len(span - members)
                members |= span
            else:
                assert intervals.discard(start, stop) == len(span & members)
                members -= span
            starts = sorted(x for x in members if x - 1 not in members)
            stops = sorted(x + 1 for x in members if x + 1 not in members)
            runs = list(zip(starts, stops))
            assert list(intervals) == runs == list(IntervalSet(runs))
            assert (len(intervals), intervals.covered) == (len(runs), len(members))
            for x in range(-n - 1, n + 1):
                run = next(((a, b) for a, b in runs if a <= x < b), None)
                assert intervals.find(x) == run and (x in intervals) == (x in members)
                assert intervals.next_missing(x) == min({*range(x, n + 2)} - members)
                above = min((y for y in members if y >= x), default=None)
                below = max((y for y in members if y <= x), default=99)
                assert intervals.at_least(x) == above
                assert intervals.at_most(x, 99) == below


def test_a_backward_range_is_refused():
    raises(ValueError, IntervalSet().add, 1, 0)
    raises(ValueError, IntervalSet().discard, 1, 0)
