"""Prime factors and divisors, by Brent's form of Pollard's rho."""

from __future__ import annotations

from math import gcd, isqrt

from ojlib.numbers.primality import is_prime

__all__ = ["divisors", "prime_factors"]


def prime_factors(n: int) -> list[int]:
    """The primes whose product is n >= 1, ascending. Expected O(n^(1/4)).

    Also known as: factorize, factorization, Pollard's rho.

    >>> prime_factors(360), prime_factors(1)
    ([2, 2, 2, 3, 3, 5], [])
    """
    if n < 1:
        raise ValueError(f"only positive numbers have prime factors, not {n}")
    factors = []
    while not n & 1:
        factors.append(2)
        n >>= 1
    for trial in range(3, 200, 2):
        if trial * trial > n:
            return factors + [n] if n > 1 else factors
        while n % trial == 0:
            factors.append(trial)
            n //= trial
    unsplit = [n] if n > 1 else []
    for part in unsplit:
        if part < 200 * 200 or is_prime(part):
            factors.append(part)
        else:
            divisor = _proper_divisor(part)
            unsplit += [divisor, part // divisor]
    factors.sort()
    return factors


def divisors(n: int) -> list[int]:
    """The d divisors of n >= 1, ascending. Expected O(n^(1/4) + d log d).

    Also known as: all factors.

    >>> divisors(12)
    [1, 2, 3, 4, 6, 12]
    """
    found = [1]
    newest = found
    previous = 0
    for prime in prime_factors(n):
        newest = [d * prime for d in (newest if prime == previous else found)]
        found += newest
        previous = prime
    found.sort()
    return found


def _proper_divisor(n: int) -> int:
    root = isqrt(n)
    if root * root == n:
        return root
    batch = 1 << (n.bit_length() >> 3)
    shift = 0
    while True:
        shift += 1
        runner = 2
        lap = divisor = 1
        while divisor == 1:
            anchor = runner
            for _ in range(lap):
                runner = (runner * runner + shift) % n
            done = 0
            while done < lap and divisor == 1:
                # One gcd serves a whole batch of differences.
                batch_start = runner
                product = 1
                for _ in range(min(batch, lap)):
                    runner = (runner * runner + shift) % n
                    product = product * (anchor - runner) % n
                divisor = gcd(product, n)
                done += batch
            lap *= 2
        if divisor == n:
            divisor = 1
            while divisor == 1:
                batch_start = (batch_start * batch_start + shift) % n
                divisor = gcd(anchor - batch_start, n)
        if divisor < n:
            return divisor
