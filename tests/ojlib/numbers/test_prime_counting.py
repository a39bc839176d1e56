from itertools import accumulate

from ojlib.numbers.prime_counting import count_primes
from ojlib.numbers.sieve import prime_flags


def test_against_the_sieve():
    counts = list(accumulate(prime_flags(40_000)))
    near_squares = [root * root + step for root in range(20, 200) for step in (-1, 0)]
    for n in [*range(400), *near_squares]:
        assert count_primes(n) == counts[n]
    assert count_primes(-5) == 0 and count_primes(10**7) == 664579
