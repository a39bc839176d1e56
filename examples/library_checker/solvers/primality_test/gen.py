from number_inputs import lines

from ojlib import is_prime


def worst_cases():
    # A prime has to pass every round.
    primes = [[p] for p in range(10**18 - 50_000, 10**18) if is_prime(p)]
    yield "primes", lines([100_000], *primes[:1000] * 100)
