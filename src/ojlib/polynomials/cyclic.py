"""Products modulo `x^size - 1`, in which a factor that recurs is transformed once."""

from __future__ import annotations

from collections.abc import Sequence

from ojlib.numbers.convolution import convolve
from ojlib.numbers.packed_transform import SHORTEST_PACKED, PackedTransform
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
    """`size` is at least `length`, and equals a `length` that is a power of two.

    A factor has up to `size` terms. A product's higher terms wrap around.
    """

    def __init__(self, length: int, mod: int) -> None:
        self._size = 1 << (length - 1).bit_length()
        self._mod = mod
        shortest = SHORTEST_TRANSFORM if IS_PYPY else SHORTEST_PACKED
        self._suits_transform = (
            mod in TRANSFORM_PRIMES and shortest <= self._size <= LONGEST_TRANSFORM
        )
        if not IS_PYPY and self._suits_transform:
            self._packed = PackedTransform(length, mod)

    def prepare(self, coefficients: Sequence[int]) -> list[int]:
        """A polynomial in the form that `multiply` takes."""
        if not self._suits_transform:
            return list(coefficients)
        if IS_PYPY:
            return transform(coefficients, self._size, self._mod)
        else:
            return self._packed.forward(coefficients)

    def multiply(self, x: list[int], y: list[int]) -> list[int]:
        """The `size` coefficients of the product of two prepared polynomials."""
        size, mod = self._size, self._mod
        if not self._suits_transform:
            sums = convolve(x, y, mod)
            for i in range(len(sums) - 1, size - 1, -1):
                sums[i - size] = (sums[i - size] + sums[i]) % mod
            return sums[:size] + [0] * (size - len(sums))
        if IS_PYPY:
            return multiply_transforms(x, y, mod)
        else:
            return self._packed.multiply(x, y)

    def subtract_products(
        self, a: list[int], b: list[int], c: list[int], d: list[int], shift: int
    ) -> list[int]:
        """`a * b - x^shift * c * d`, for a shift of 0 or 1."""
        if not IS_PYPY and self._suits_transform:
            return self._packed.subtract_products(a, b, c, d, shift)
        plus, minus, mod = self.multiply(a, b), self.multiply(c, d), self._mod
        return [(plus[k] - minus[k - shift]) % mod for k in range(len(plus))]
