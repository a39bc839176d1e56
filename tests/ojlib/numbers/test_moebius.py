from ojlib.numbers.moebius import moebius, moebius_values


def test_the_values_at_a_numbers_divisors_cancel():
    expected = [0, 1]
    for n in range(2, 220):
        expected.append(-sum(expected[d] for d in range(1, n) if n % d == 0))
    assert [moebius(n) for n in range(1, 220)] == expected[1:]
    for limit in range(220):
        assert moebius_values(limit) == expected[:limit]
