"""Division of polynomials with a remainder."""

from __future__ import annotations

from collections.abc import Sequence

from ojlib.numbers.convolution import convolve
from ojlib.polynomials.series import series_inverse

__all__ = ["polynomial_divmod"]


def polynomial_divmod(
    dividend: Sequence[int], divisor: Sequence[int], mod: int
) -> tuple[list[int], list[int]]:
    """The quotient and the remainder, modulo a prime. O(n log n).

    Neither ends with a zero, so the zero polynomial is the empty list.

    Also known as: polynomial division, polynomial remainder.

    >>> polynomial_divmod([3, 0, 1], [1, 1], 7)
    ([6, 1], [4])
    """
    a, b = _trimmed(dividend, mod), _trimmed(divisor, mod)
    if not b:
        raise ZeroDivisionError(f"the divisor is the zero polynomial modulo {mod}")
    length = len(a) - len(b) + 1
    if length <= 0:
        return [], a
    # Read from the highest term down, the quotient is that of two power series.
    inverse = series_inverse(b[::-1], length, mod)
    quotient = convolve(a[::-1][:length], inverse, mod)[:length][::-1]
    degree = len(b) - 1
    product = convolve(quotient[:degree], b[:degree], mod)
    return quotient, _trimmed([a[k] - product[k] for k in range(degree)], mod)


def _trimmed(polynomial: Sequence[int], mod: int) -> list[int]:
    remainders = [x % mod for x in polynomial]
    while remainders and not remainders[-1]:
        remainders.pop()
    return remainders
