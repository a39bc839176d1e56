"""Products modulo `x^size - 1`, in which a factor that recurs is transformed once."""

from __future__ import annotations

from collections.abc import Sequence

from ojlib.numbers.convolution import convolve
from ojlib.numbers.transform import (
    LONGEST_TRANSFORM,
    SHORTEST_TRANSFORM,
    TRANSFORM_PRIMES,
    multiply_transforms,
    transform,
)
from ojlib.running.interpreter import IS_PYPY

__all__: list[str] = []


class CyclicRing:
    """`size` is the least power of two from `length` on. Higher terms wrap around."""

    def __init__(self, length: int, mod: int) -> None:
        self._size = 1 << (length - 1).bit_length()
        self._mod = mod
        self._suits_transform = (
            mod in TRANSFORM_PRIMES
            and SHORTEST_TRANSFORM <= self._size <= LONGEST_TRANSFORM
        )

    def prepare(self, coefficients: Sequence[int]) -> list[int]:
        """A polynomial in the form that `multiply` takes."""
        if IS_PYPY and self._suits_transform:
            return transform(coefficients, self._size, self._mod)
        return list(coefficients)

    def multiply(self, x: list[int], y: list[int]) -> list[int]:
        """The `size` coefficients of the product of two prepared polynomials."""
        size, mod = self._size, self._mod
        if IS_PYPY and self._suits_transform:
            return multiply_transforms(x, y, mod)
        sums = convolve(x, y, mod)
        for i in range(len(sums) - 1, size - 1, -1):
            sums[i - size] = (sums[i - size] + sums[i]) % mod
        return sums[:size] + [0] * (size - len(sums))
