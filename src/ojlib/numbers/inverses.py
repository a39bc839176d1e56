"""Many modular inverses for the price of one."""

from __future__ import annotations

from collections.abc import Iterable
from math import gcd

__all__ = ["modular_inverses"]


def modular_inverses(values: Iterable[int], mod: int) -> list[int]:
    """The inverse of each value, which must be coprime to `mod`. O(n + log mod).

    For one value, Python has `pow(value, -1, mod)`.

    Also known as: batch inversion, inverse table, modinv.

    >>> modular_inverses(range(1, 7), 7)
    [1, 4, 5, 2, 3, 6]
    """
    remainders = [value % mod for value in values]
    # At first each item is the product of the values before it.
    inverses = [0] * len(remainders)
    product = 1
    for i in range(len(remainders)):
        inverses[i] = product
        product = product * remainders[i] % mod
    if gcd(product, mod) != 1:
        culprit = next(value for value in remainders if gcd(value, mod) != 1)
        raise ValueError(f"{culprit} has no inverse modulo {mod}")
    product = pow(product, -1, mod)
    for i in range(len(remainders) - 1, -1, -1):
        inverses[i] = inverses[i] * product % mod
        product = product * remainders[i] % mod
    return inverses
