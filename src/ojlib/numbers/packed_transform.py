"""The number-theoretic transform on big integers, which is quickest on CPython.

Blocks split as in `transform.py`, but a block is one integer with a lane of 80 bits for
each coefficient, so that one operator does a whole loop. Splitting stops at 24 lanes or
fewer, where an ordinary product multiplies two blocks.

A lane is reduced by Montgomery's method: adding the right multiple of the prime clears
its low 40 bits, and a shift drops them. That divides by 2**40, which the factors undo.
"""

from __future__ import annotations

from collections.abc import Sequence
from struct import Struct

from ojlib.numbers.transform import block_roots

__all__: list[str] = []

# Shorter polynomials are quicker multiplied as one integer each.
SHORTEST_PACKED = 256


class PackedTransform:
    """Products modulo `x^size - 1` and one of the `TRANSFORM_PRIMES`.

    `size` is a little more than `length`, or equal to it for a power of two.
    """

    def __init__(self, length: int, prime: int) -> None:
        levels = ((length - 1) // 24).bit_length()
        self._width = width = -(-length >> levels)
        self.size = width << levels
        self._prime = prime
        self._clearer = pow(-prime, -1, 1 << 40)
        self._layout = Struct("<" + "Q2x" * self.size)
        # Item k has a 1 in each of `width << k` lanes.
        self._ones = [int.from_bytes(b"\1".ljust(10, b"\0") * width, "little")]
        for level in range(max(levels, 1)):
            self._ones.append(self._ones[-1] << (80 * width << level) | self._ones[-1])
        self._levels = levels
        count = max(1 << levels >> 1, 1)
        roots, inverses = block_roots(8 * count, prime)
        self._roots = [self._factor(root) for root in roots[:count]]
        self._inverses = [self._factor(root) for root in inverses[:count]]
        # This undoes the two reductions of a product, and the doublings of `_back`.
        self._scale = scale = pow(2, 80 - levels, prime)
        self._wraps = [
            s * root % prime for root in roots[:count] for s in (scale, -scale)
        ]

    def forward(self, coefficients: Sequence[int]) -> list[int]:
        """The transform of a polynomial of up to `size` coefficients."""
        prime = self._prime
        lanes = [x % prime for x in coefficients]
        lanes += [0] * (self.size - len(lanes))
        # Each level takes little more than the prime from a lane, which must stay >= 0.
        margin = self._ones[self._levels] * (prime * (self._levels + 2))
        blocks = [int.from_bytes(self._layout.pack(*lanes), "little") + margin]
        for level in reversed(range(self._levels)):
            half = 80 * self._width << level
            lower_half, mask = (1 << half) - 1, self._mask(level)
            halves: list[int] = []
            for block, (root, clearer) in zip(blocks, self._roots):
                low, high = block & lower_half, block >> half
                high = (high * root + (high * clearer & mask) * prime) >> 40
                halves += low + high, low - high
            blocks = halves
        return blocks

    def multiply(self, x: list[int], y: list[int]) -> list[int]:
        """The `size` coefficients of the product, given both transforms."""
        return self._back([a * b for a, b in zip(x, y)])

    def subtract_products(
        self, a: list[int], b: list[int], c: list[int], d: list[int], shift: int
    ) -> list[int]:
        """`a * b - x^shift * c * d` from four transforms, for a shift of 0 or 1."""
        margin = self._ones[1] * (self._prime << 47)
        return self._back(
            [margin + e * f - (g * h << 80 * shift) for e, f, g, h in zip(a, b, c, d)]
        )

    def _back(self, products: list[int]) -> list[int]:
        prime = self._prime
        blocks = self._wrapped(products)
        for level in range(self._levels):
            half, mask = 80 * self._width << level, self._mask(level)
            margin = self._ones[level] * (prime << 8)
            joined = []
            for a, b, (root, clearer) in zip(blocks[::2], blocks[1::2], self._inverses):
                low, high = a + b, a + margin - b
                high = high * root + (high * clearer & mask) * prime
                if level % 8 == 7:  # The sums have doubled until they fill 40 bits.
                    low = self._reduced(low * ((1 << 40) % prime), mask)
                joined.append(low + (high << half - 40))
            blocks = joined
        lanes = self._layout.unpack(blocks[0].to_bytes(10 * self.size, "little"))
        return [x % prime for x in lanes]

    def _wrapped(self, products: list[int]) -> list[int]:
        """Each product in one block's width. In a block, x^width equals its root."""
        half, mask = 80 * self._width, self._mask(1)
        lower_half = (1 << half) - 1
        blocks = []
        for product, wrap in zip(products, self._wraps):
            product = self._reduced(product, mask)
            product = (product & lower_half) * self._scale + (product >> half) * wrap
            blocks.append(self._reduced(product, mask))
        return blocks

    def _reduced(self, block: int, mask: int) -> int:
        return (block + ((block & mask) * self._clearer & mask) * self._prime) >> 40

    def _factor(self, value: int) -> tuple[int, int]:
        """`value * 2**40`, and what gives the multiple that clears its products."""
        scaled = (value << 40) % self._prime
        return scaled, scaled * self._clearer % (1 << 40)

    def _mask(self, level: int) -> int:
        """The low 40 bits of each lane."""
        return (self._ones[level] << 40) - self._ones[level]
