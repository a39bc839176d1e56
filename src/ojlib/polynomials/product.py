"""The product of many polynomials."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ojlib.numbers.convolution import convolve

__all__ = ["polynomial_product"]


def polynomial_product(
    polynomials: Iterable[Sequence[int]], mod: int | None = None
) -> list[int]:
    """The product of all the polynomials: exact, or modulo any mod >= 1.
    O(n log^2 n) for n coefficients in all.

    Also known as: divide and conquer FFT, product of a polynomial sequence.

    >>> polynomial_product([[1, 1], [1, 1], [1, 2]]), polynomial_product([])
    ([1, 4, 5, 2], [1])
    """
    # Only factors of like length are multiplied, as a binary counter carries.
    waiting: dict[int, Sequence[int]] = {}
    for factor in polynomials:
        while (rank := (len(factor) - 1).bit_length()) in waiting:
            factor = convolve(waiting.pop(rank), factor, mod)
        waiting[rank] = factor
    product = [1 if mod is None else 1 % mod]
    for rank in sorted(waiting):
        product = convolve(product, waiting[rank], mod)
    return product
