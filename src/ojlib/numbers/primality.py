"""The Miller-Rabin test, with bases that are known to make it exact."""

from __future__ import annotations

from math import gcd


def is_prime(n: int) -> bool:
    """Exact below 3 * 10**24; past that, a test to 13 bases. O(log n) products.

    >>> is_prime(2**61 - 1), is_prime(3_215_031_751)
    (True, False)
    """
    if n < 48:
        return n in (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47)
    # The product of the odd primes up to 23.
    if not n & 1 or gcd(n % 111_546_435, 111_546_435) > 1:
        return False
    if not (n % 29 and n % 31 and n % 37 and n % 41 and n % 43 and n % 47):
        return False
    bases: tuple[int, ...]
    if n < 53 * 53:
        return True
    if n < 1_373_653:
        bases = (2, 3)
    elif n < 4_759_123_141:
        bases = (2, 7, 61)
    elif n < 2_152_302_898_747:
        bases = (2, 3, 5, 7, 11)
    elif n < 1 << 64:
        bases = (2, 325, 9375, 28178, 450775, 9780504, 1795265022)
    else:
        bases = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    odd = n >> twos
    for base in bases:
        power = pow(base, odd, n)
        if power != 1:
            for _ in range(twos):
                if power == n - 1:
                    break
                power = power * power % n
            else:
                return False
    return True
