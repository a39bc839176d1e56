"""Quick remainders for the innermost loops on PyPy."""

from __future__ import annotations

__all__: list[str] = []


def as_constant(mod: int) -> int:
    """`mod` itself, as a literal if it is one of the two usual primes.

    Called inside a loop, it lets PyPy compile `% mod` to a product, not a division.
    """
    if mod == 998244353:
        return 998244353
    if mod == 1000000007:
        return 1000000007
    return mod
