from ojlib.numbers.quotients import quotient_ranges


def test_against_dividing_by_each_number():
    for n in range(120):
        found = list(quotient_ranges(n))
        pairs = [(x, q) for q, start, stop in found for x in range(start, stop)]
        assert pairs == [(x, n // x) for x in range(1, n + 1)]
        assert len(found) == len({q for _, q in pairs})
