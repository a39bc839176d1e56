from number_inputs import lines

from ojlib import is_prime


def worst_cases():
    primes = [p for p in range(10**9 - 5000, 10**9) if is_prime(p)]
    yield "semiprimes", lines([100], *([primes[i] * primes[~i]] for i in range(100)))
