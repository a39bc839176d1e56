"""Generators of the multiplicative group modulo a prime."""

from __future__ import annotations

from ojlib.numbers.factoring import prime_factors
from ojlib.numbers.primality import is_prime

__all__ = ["primitive_root"]


def primitive_root(mod: int) -> int:
    """The least g whose powers are all of 1 to mod - 1, modulo a prime.
    Expected O(mod^(1/4)).

    Also known as: generator.

    >>> primitive_root(7), primitive_root(998244353)
    (3, 3)
    """
    if not is_prime(mod):
        raise ValueError(f"primitive_root needs a prime modulus, not {mod}")
    # An order below mod - 1 divides one of these.
    exponents = {(mod - 1) // prime for prime in prime_factors(mod - 1)}
    root = 1
    while any(pow(root, exponent, mod) == 1 for exponent in exponents):
        root += 1
    return root
