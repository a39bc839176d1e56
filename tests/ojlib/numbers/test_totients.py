from itertools import accumulate
from math import gcd

from tests.ojlib.random_inputs import raises

from ojlib.numbers.totients import totient, totient_sum, totients


def test_against_counting_coprime_numbers():
    counts = [sum(gcd(k, n) == 1 for k in range(1, n + 1)) for n in range(130)]
    assert [totient(n) for n in range(1, 130)] == counts[1:]
    for limit in range(130):
        assert totients(limit) == counts[:limit]
    raises(ValueError, totient, 0)


def test_sums_against_the_table():
    sums = list(accumulate(totients(30_000)))
    for n in [*range(300), *range(300, 30_000, 997)]:
        assert totient_sum(n) == sums[n]
    assert totient_sum(10**6) == 303963552392
