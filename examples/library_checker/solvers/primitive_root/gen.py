from number_inputs import lines

from ojlib import is_prime


def worst_cases():
    # p - 1 is hardest to factor when it is twice the product of two large primes.
    factors = [q for q in range(7 * 10**8, 7 * 10**8 + 3000) if is_prime(q)]
    candidates = [2 * q * r + 1 for q in factors for r in factors if q < r]
    primes = [[p] for p in candidates if is_prime(p)][:100]
    yield "hard-to-factor", lines([len(primes)], *primes)
